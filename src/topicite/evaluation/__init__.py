"""Hiding real citations, and measuring how many come back."""
