"""Wells, curves, classes and intervals: the words that the rest of the package speaks."""
