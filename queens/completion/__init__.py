"""Completes a board that has some queens on it, or squares that they may not use."""
