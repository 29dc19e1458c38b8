"""Uniform random solutions, approximate counts, and puzzles with one answer."""
