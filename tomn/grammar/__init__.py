"""What a phrase means before any context: meanings, rules and the chart parser."""
