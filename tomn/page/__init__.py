"""The page that shows a text, its timeline and its graph."""
