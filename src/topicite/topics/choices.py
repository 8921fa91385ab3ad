"""The estimators' named settings, apart from them so that the command can list them without NumPy."""

SAMPLERS = ("collapsed", "standard", "partially-collapsed")
SCHEDULES = ("fast", "exact")
PRIOR_RULES = ("minka", "metropolis", "metropolis-symmetric")
RESPONSES = ("auto", "real", "binary")
