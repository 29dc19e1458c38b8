"""Readers and writers, one for each notation."""
