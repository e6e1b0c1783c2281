"""From meanings to values: candidates in context, and the choice among them."""
