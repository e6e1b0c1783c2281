"""Tokens with offsets, lexicon look-up and tense cues."""
