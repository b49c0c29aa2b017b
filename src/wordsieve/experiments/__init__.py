"""What a researcher gets: benchmarks and reproduced figures. Results are immutable."""
