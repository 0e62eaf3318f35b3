"""Numbers with their units, and how exactly each is stated."""

from __future__ import annotations

import re
from dataclasses import dataclass

# The spellings of each unit, with their factors.
_UNITS: dict[str, dict[str, float]] = {
    "tok/s": {
        r"(?:[a-z]{3,8} )?(?:tok(?:en)?s?|t) ?(?:/ ?(?:gpu[-/·])?|per )(?:s|sec|second|秒)|tps": 1
    },
    "req/s": {r"req(?:uest)?s? ?(?:/|per )(?:s|sec|second)|qps|rps": 1},
    "B/s": {"mb/s": 1e-3, "gb/s": 1, "tb/s": 1e3},
    "B": {"mi?b": 1e-3, "gi?b": 1, "ti?b": 1e3},
    "s": {"[µμu]s|微秒": 1e-6, "ms|毫秒": 1e-3, "s|secs?|seconds?|秒": 1}
    | {"min|minutes|分钟": 60, "hours|小时": 3600},
    "W": {"(?-i:W)|瓦": 1},
    "flops": {"tflops": 1, "pflops": 1e3},
    "fps": {"fps": 1},
    "%": {"[%％]|percent": 1},
    # In `8×H100` and `2× GB200` the number counts devices.
    "×": {r"[x×](?! ?(?:(?-i:[A-Z]{1,3})\d|\d))|倍|times": 1},
    "$": {"美元|usd|dollars": 1},
    # Thousands of anything but tokens, which are a setting.
    "count": {r"(?:(?<=,\d{3})|(?<=,\d{3}\+))(?![.,]?\d| ?tok| ?上下文)": 1},
}
_SPELLINGS = [(unit, *spelling) for unit, table in _UNITS.items() for spelling in table.items()]
_MULTIPLES = {"k": 1e3, "千": 1e3, "万": 1e4, "m": 1e6, "亿": 1e8}
_NUMBER = r"\d{1,3}(?:,\d{3}){1,4}(?:\.\d{1,6})?|\d{1,12}(?:\.\d{1,6})?"
QUANTITY = re.compile(
    rf"(?=\d)(?<![a-z\d.])(?<!\d,)(?:(?P<first>{_NUMBER})[x×%]? ?[-–~～到至] ?)?"
    rf"(?P<number>{_NUMBER})\**+ ?(?P<multiple>[k千万m亿])??(?P<plus>\+)? ?(?:"
    + "|".join(f"(?P<u{index}>{spelling})" for index, (_, spelling, _) in enumerate(_SPELLINGS))
    + r")(?![a-z])",
    re.IGNORECASE,
)
# A score has no unit, so it shows as a figure by changing or by being compared.
_CHANGE = re.compile(
    r"\d ?(?:→|->|vs\.? |to (?=\d+\.\d)|[提上下]?[升降增减][至到]) ?~?\d"
    r"|\d ?(?:个?百分点|个点|pp\b|points\b|fold\b|-fold\b)|\$\d"
    r"|\d ?[A-Za-z]{0,4} ?[提升降跌涨][至到] ?\d"
    r"|(?:[的到至约为]|to|only|about) ?1/\d"
    r"|(?:F1|AUC|BLEU|MRR|nDCG|[Aa]ccuracy|[Rr]ecall|准确率|得分|@\d+)\D{1,8}\d+\.\d"
)


def quantities_in(text: str) -> list[Quantity]:
    return [Quantity.of(match) for match in QUANTITY.finditer(text)]


def is_gain(text: str) -> bool:
    """Whether a text has a figure that compares: a share, a factor or a change."""
    units = (Quantity.of(match).unit for match in QUANTITY.finditer(text))
    return any(unit in "%×" for unit in units) or bool(_CHANGE.search(text))


def has_figure(text: str) -> bool:
    """Whether a text gives a measured amount, which a version, a date or an id is not."""
    return bool(QUANTITY.search(text) or _CHANGE.search(text))


@dataclass(frozen=True, slots=True)
class Quantity:
    unit: str
    value: float
    margin: float  # half of its last significant digit
    digits: int  # how many are significant

    @classmethod
    def of(cls, match: re.Match[str], group: str = "number") -> Quantity:
        unit, _, factor = _SPELLINGS[int(str(match.lastgroup)[1:])]
        factor *= _MULTIPLES.get((match["multiple"] or "").lower(), 1)
        number = match[group].replace(",", "")
        whole, _, decimals = number.partition(".")
        significant = whole + decimals if decimals else whole.rstrip("0")
        margin = 0.5 * 10.0 ** (len(whole) - len(significant))
        if margin > 0.5:  # 100 ms is a round figure, but not anything from 50 to 150
            margin = min(margin, float(number) / 20)
        return cls(unit, float(number) * factor, margin * factor, len(significant.lstrip("0")))

    @property
    def is_distinctive(self) -> bool:
        """Whether it is too exact to turn up twice by chance."""
        return self.digits >= (2 if self.value >= 1000 else 3)

    def equals(self, other: Quantity) -> bool:
        """Whether one is the other, rounded to two digits or more."""
        margin = max(self.margin, other.margin) if min(self.digits, other.digits) > 1 else 0
        return self.unit == other.unit and abs(self.value - other.value) <= margin + 1e-9
