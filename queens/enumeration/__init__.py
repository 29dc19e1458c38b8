"""Lists solutions, in lexicographic order."""
