"""The word lists, as plain text. docs/lexicons.md gives the format."""
