"""CRF training and decoding, and the model file. Knows nothing of time."""
