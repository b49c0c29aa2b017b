"""Checks trees and certificates. It shares no code with the search that it checks."""
