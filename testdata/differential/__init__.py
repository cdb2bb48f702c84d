"""Compares what awaitlint says of random programs with what they do when run.

docs/validation.md describes the method.
"""
