"""Calendar arithmetic and TIMEX3 values. Knows no English."""
