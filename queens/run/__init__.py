"""Runs a count: plan the units, run them somewhere, add exact integers."""
