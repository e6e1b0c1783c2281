"""Corpora, and fitting a model to them."""
