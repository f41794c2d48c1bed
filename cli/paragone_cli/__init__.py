"""The `paragone` command-line interface: argument parsing and output formatting."""
