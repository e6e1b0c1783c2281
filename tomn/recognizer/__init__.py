"""From text to mentions: the gate, features, T/M/N/O labels and runs."""
