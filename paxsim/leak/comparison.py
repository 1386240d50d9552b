"""Whether the readings of the fixed class differ from those of the random class."""

from dataclasses import dataclass

from paxsim.leak import statistics
from paxsim.leak.observer import Array


@dataclass(frozen=True)
class Comparison:
    fixed: Array
    random: Array

    @classmethod
    def of(cls, cycles: Array, is_random: Array) -> "Comparison":
        return cls(cycles[~is_random], cycles[is_random])

    @property
    def t(self) -> float:
        return statistics.welch_t(self.fixed, self.random)

    @property
    def table(self) -> Array:
        return statistics.contingency_table(self.fixed, self.random)

    @property
    def difference(self) -> str:
        """How the classes differ beyond chance, if they do."""
        if abs(self.t) > statistics.T_THRESHOLD:
            return f"the mean times differ: |t| is {abs(self.t):.1f}, over {statistics.T_THRESHOLD}"
        if (p := statistics.histogram_p(self.table)) < statistics.FALSE_ALARM:
            return f"the mean times agree, but the histograms differ: p is {p:.1g}"
        return ""
