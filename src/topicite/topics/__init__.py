"""Topic models, one a file, and the chain driver, priors and diagnostics that they share."""
