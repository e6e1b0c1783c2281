"""Events, the relations between them, and their order."""
