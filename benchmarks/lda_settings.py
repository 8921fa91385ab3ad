"""Held-out perplexity and speed of each sampler, schedule and rule for the priors, on one thread.

python benchmarks/lda_settings.py ../shared/corpora/nips12.jsonl.gz --topics 50
"""

from lda_common import FIXED_PRIORS, arguments, load, timed

from topicite import LDA
from topicite.topics.choices import PRIOR_RULES

SWEEPS = 150
SETTINGS = {
    "collapsed, fast": FIXED_PRIORS,
    "collapsed, exact": FIXED_PRIORS | {"schedule": "exact"},
    "partially collapsed": FIXED_PRIORS | {"sampler": "partially-collapsed"},
    "standard": FIXED_PRIORS | {"sampler": "standard"},
    **{f"learn_priors={rule}": {"learn_priors": rule} for rule in (None, *PRIOR_RULES)},
}

if __name__ == "__main__":
    options = arguments(__doc__)
    training, held_out = load(options.corpus)
    for topics in options.topics:
        for name, settings in SETTINGS.items():
            LDA(topics, max_iter=10, **settings).fit(training[:2])  # loads the compiled code
            seconds, model = timed(LDA(topics, max_iter=SWEEPS, n_jobs=1, **settings).fit, training)
            rate = training.sum() * SWEEPS / seconds / 1e6
            print(f"K={topics} {name:34} {rate:5.1f} M tokens/s, perplexity {model.perplexity(held_out):.0f}")
