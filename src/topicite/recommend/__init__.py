"""From a library and a draft to placed citations."""
