"""Compiled code that takes only arrays and numbers, and checks none of them: callers do."""
