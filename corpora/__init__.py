"""The manifest of public corpora, and the project's own model-labelled data."""
