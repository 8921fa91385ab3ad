"""From a library and a draft to placed citations."""

MODELS = ("best", "rbm-cs", "rbm-cs-paper", "rbm", "lda", "lm", "bm25", "popularity")
"""What can rank works. All but the first are there to compare with."""
