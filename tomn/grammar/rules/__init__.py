"""The rules, by topic. Importing a module registers them; their order means nothing."""

from tomn.grammar.rules import clock, dates, durations, numbers, periods, relative, sets, stamps, vague

__all__ = ["clock", "dates", "durations", "numbers", "periods", "relative", "sets", "stamps", "vague"]
