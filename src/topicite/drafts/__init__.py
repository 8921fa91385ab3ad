"""Drafts as sentences that know their place in the file and what they cite."""
