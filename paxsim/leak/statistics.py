"""The statistics of the tests. The simulator is deterministic, so a class may have no variance."""

import math

import numpy as np

from paxsim.leak.observer import Array

T_THRESHOLD = 4.5
# The chance that a normal variable lies beyond the threshold. Every other test uses it too.
FALSE_ALARM = math.erfc(T_THRESHOLD / math.sqrt(2))

# What rounding to whole cycles adds to the variance of a reading.
_COUNTER_VARIANCE = 1 / 12
_MOST_QUANTILES = 32
_SHUFFLES = 100
_RANK_STEPS = 256


def welch_t(first: Array, second: Array) -> float:
    """If both classes are constant, the counter's resolution stands in for their variance."""
    spread = first.var(ddof=1) / len(first) + second.var(ddof=1) / len(second)
    spread = spread or _COUNTER_VARIANCE * (1 / len(first) + 1 / len(second))
    return float((first.mean() - second.mean()) / math.sqrt(spread))


def corrected_threshold(tests: int, class_size: int) -> float:
    """Bonferroni's threshold for the largest |t| of many tests.

    One class may have all the variance, so Student's t gets the degrees of freedom of one.
    """
    from scipy.special import stdtrit

    return float(-stdtrit(class_size - 1, FALSE_ALARM / tests / 2))


def information(fixed: Array, random: Array) -> float:
    """Bits that a reading tells of the secret: its entropy, less what a fixed secret leaves."""

    def entropy(readings: Array) -> float:
        shares = np.unique(readings, return_counts=True)[1] / len(readings)
        return float(-(shares * np.log2(shares)).sum())

    return max(0.0, entropy(random) - entropy(fixed))


def contingency_table(first: Array, second: Array) -> Array:
    """Counts by class and bin. A bin is a quantile's own value, or all that lies between two."""
    pooled = np.concatenate([first, second])
    quantiles = min(_MOST_QUANTILES, math.isqrt(len(pooled) // 4))
    levels = np.arange(1, quantiles + 1) / (quantiles + 1)
    cuts = np.unique(np.quantile(pooled, levels, method="lower"))
    table = np.array(
        [
            np.bincount(
                cuts.searchsorted(times, "left") + cuts.searchsorted(times, "right"),
                minlength=2 * len(cuts) + 1,
            )
            for times in (first, second)
        ]
    )
    return table[:, table.any(axis=0)]


def histogram_p(table: Array) -> float:
    """Pearson's test that the classes have one distribution. It sees what equal means hide."""
    if table.shape[1] == 1:
        return 1.0
    from scipy.stats import chi2_contingency

    return float(chi2_contingency(table, correction=False).pvalue)


def mutual_information(table: Array, generator: np.random.Generator) -> float:
    """Bits that one timing tells of its class, less what shuffled classes appear to tell."""
    bins = table.sum(axis=0)
    shuffled = generator.multivariate_hypergeometric(bins, int(table[0].sum()), _SHUFFLES)
    bias = np.mean([_plug_in_information(np.array([row, bins - row])) for row in shuffled])
    return max(0.0, _plug_in_information(table) - float(bias))


def _plug_in_information(table: Array) -> float:
    joint = table / table.sum()
    independent = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    seen = joint > 0
    return float((joint[seen] * np.log2(joint[seen] / independent[seen])).sum())


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """The 95% interval of a success rate."""
    from scipy.stats import binomtest

    low, high = binomtest(successes, trials).proportion_ci(method="wilson")
    return float(low), float(high)


def remaining_entropy(scores: Array, key: bytes) -> float:
    """log2 of the number of whole keys that score at least as well as `key`.

    `scores` has a row for each key byte and a column for each guess, and a key's score is the sum
    over its bytes. The keys are counted by convolving the rows' histograms. If the scores tell
    nothing, the count is uniform: it is below 2^(bits - n) with probability 2^-n.
    """
    deficits = scores.max(axis=1, keepdims=True) - scores
    steps = np.ceil(deficits * (_RANK_STEPS / (deficits.max() or 1))).astype(np.int64)
    own = int(steps[np.arange(len(key)), list(key)].sum())
    keys_by_deficit = np.ones(1)
    for row in steps:
        keys_by_deficit = np.convolve(keys_by_deficit, np.bincount(row)[: own + 1])[: own + 1]
    return math.log2(keys_by_deficit.sum())
