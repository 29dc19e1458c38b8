"""Readers and writers of board files. notations.py has the table, and says how reading works."""
