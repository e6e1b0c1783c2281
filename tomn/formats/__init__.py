"""One module for each format that documents are read from or written to."""
