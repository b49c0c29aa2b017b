"""The commands, by topic. A module is imported only when one of its commands is named."""
