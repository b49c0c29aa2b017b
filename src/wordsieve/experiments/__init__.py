"""What a researcher gets: benchmarks, opener tables, charts and reproduced figures."""
