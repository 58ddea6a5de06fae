"""What the calls return. The fields are the keys of the command's JSON, with numbers as ints."""

from dataclasses import dataclass, field, fields, is_dataclass
from decimal import Decimal
from fractions import Fraction
from importlib import import_module
from os import PathLike
from typing import Any, Literal

from . import _native

Outcome = Literal["win", "lose"]
Verdict = Literal["holds", "proved", "fails", "partial", "inconclusive"]


# The answer for a pile of 10,000 digits runs to megabytes, which a notebook would try to show.
_LONGEST_REPR = 20_000


def _spelled(value: object) -> str:
    """As `repr`, which refuses an int of more than 4,300 digits."""
    if type(value) is int:
        return str(Decimal(value))
    if isinstance(value, list):
        return f"[{', '.join(map(_spelled, value))}]"
    if is_dataclass(value):
        held = ((it, getattr(value, it.name)) for it in fields(value))
        # A field that only some results have is left out of the others.
        shown = ((it, item) for it, item in held if item is not None or it.default is not None)
        named = (f"{it.name}={_spelled(item)}" for it, item in shown)
        return f"{type(value).__name__}({', '.join(named)})"
    return repr(value)


class _Record:
    def __str__(self) -> str:
        return _spelled(self)

    def __repr__(self) -> str:
        text = str(self)
        if len(text) <= _LONGEST_REPR:
            return text
        return f"{text[:_LONGEST_REPR]}…\n(This is cut short; print it to see the rest.)"


class _Printed(_Record):
    # It is no field, so that a data frame of results has no column for it. A copy with other values
    # has none, since the command's words would no longer be true of it.
    _text: str | None = None

    def __str__(self) -> str:
        return self._text or super().__str__()


class ExactColumn(list[Any]):
    """A column that NumPy and pandas would round, since it has inf or None beside large ints."""

    def __array__(self, dtype: object = None, copy: object = None) -> Any:
        return import_module("numpy").array(list(self), dtype=dtype or object)


@dataclass(frozen=True, kw_only=True, repr=False)
class _AboutGame(_Printed):
    rule: str
    convention: Literal["normal", "misere"]
    allow: str | None = None
    opening: str | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class _AboutFormula(_AboutGame):
    let: list[str] = field(default_factory=list)
    for_: list[str] | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class _Solution(_AboutGame):
    outcome: Outcome
    method: str

    def __bool__(self) -> bool:
        raise TypeError('a solution is neither true nor false: ask whether its outcome is "win"')


@dataclass(frozen=True, kw_only=True, repr=False)
class Move(_Record):
    """A take, with the state that it leaves, its outcome for the opponent, and a winning reply."""

    take: int
    remaining: int
    max_take: int
    outcome: Outcome
    reply: int | None


@dataclass(frozen=True, kw_only=True, repr=False)
class Solved(_Solution):
    """Who wins one pile. If `remoteness` or `grundy` is None, `left_out` says why."""

    remaining: int
    max_take: int
    winning_takes: list[int]
    remoteness: int | None
    remoteness_method: str | None
    grundy: int | None
    grundy_method: str | None
    left_out: dict[str, str | None]
    parts: list[int] | None = None
    notes: list[str] = field(default_factory=list)
    moves: list[Move] | None = None
    moves_method: str | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class PileMove(_Record):
    """A take from one of several piles. `pile` is its position, counted from 1."""

    pile: int
    take: int


@dataclass(frozen=True, kw_only=True, repr=False)
class Summand(_Record):
    """One pile of a sum of games."""

    remaining: int
    max_take: int
    grundy: int


@dataclass(frozen=True, kw_only=True, repr=False)
class SolvedSum(_Solution):
    """Who wins several piles that each have their own limit."""

    piles: list[Summand]
    winning_moves: list[PileMove]
    grundy: int


@dataclass(frozen=True, kw_only=True, repr=False)
class SolvedShared(_Solution):
    """Who wins piles that share one limit. `max_take` is None if there is no limit yet."""

    piles: list[int]
    winning_moves: list[PileMove]
    max_take: int | None


@dataclass(frozen=True, kw_only=True, repr=False)
class Counterexample(_Record):
    """Where a claim fails. `max_take` is None for a claim that does not mention q.

    If the claim has variables of its own, `values` has each by name, and the other two are None.
    """

    remaining: int | None
    max_take: int | None
    evidence: list[str]
    values: dict[str, int] | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class _Judged(_Record):
    verdict: Verdict
    counterexample: Counterexample | None

    def __bool__(self) -> bool:
        """True for `holds` and `proved` alone, so that `assert check(...)` can fail."""
        return self.verdict in ("holds", "proved")


@dataclass(frozen=True, kw_only=True, repr=False)
class _Counted(_Judged):
    piles: int
    states_covered: int
    states_visited: int


@dataclass(frozen=True, kw_only=True, repr=False)
class _Report(_AboutGame, _Counted):
    notes: list[str]
    seconds: float = field(compare=False)


@dataclass(frozen=True, kw_only=True, repr=False)
class Checked(_Report, _AboutFormula):
    """How a claim fared on a range. With `all=True`, `counterexamples` is a dict of columns."""

    claim: str
    provable: bool
    domain: str = ""
    points: int | None = None
    counterexamples: dict[str, list[int]] | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class WrongRow(Counterexample):
    """A wrong answer, and its line in the file."""

    remaining: int
    line: int


@dataclass(frozen=True, kw_only=True, repr=False)
class Skipped(_Record):
    """The `count` lines that hold no answer, as [first, last] runs, and such keys of JSON."""

    count: int
    lines: list[list[int]]
    keys: list[str]


@dataclass(frozen=True, kw_only=True, repr=False)
class Judgement(_Report, _AboutFormula):
    """How a file of another program's answers fared."""

    rows: int
    wrong_rows: int
    first_wrong: list[WrongRow]
    judged: list[str]
    unread: list[str]
    as_openings: bool
    method: str
    domain: str = ""
    skipped: Skipped | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class _Entry(_Judged):
    name: str
    source: str | None
    status: str | None
    expected: Verdict
    refused: bool = False

    def __repr__(self) -> str:
        return f"<{self.name}: {self.verdict}>"

    __str__ = __repr__


@dataclass(frozen=True, kw_only=True, repr=False)
class KnownClaim(_Entry, Checked):
    """How one claim of a catalogue fared. If it was `refused`, its note says why."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Catalogue(_Printed, _Counted):
    """How a catalogue fared. It holds if each claim had the verdict that was expected of it."""

    claims: list[KnownClaim]
    points: int | None = None
    let: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True, repr=False)
class Lemma(_Record):
    """An automaton about the game, proved by this process from the rules of play."""

    name: str
    states: int
    largest: int
    learned: bool
    seconds: float = field(compare=False)


@dataclass(frozen=True, kw_only=True, repr=False)
class ExportedClaim(_Record):
    """A claim of an export. It is `checked_by` "kernel", "compiler" or "walnut", or `left_out`."""

    name: str | None
    checked_by: str | None
    left_out: str | None
    on_trust: list[str]


@dataclass(frozen=True, kw_only=True, repr=False)
class Export(_Record):
    """A folder that was written for "lean" or "walnut" to check. That prover has not been run."""

    prover: str
    folder: str
    claims: list[ExportedClaim]


@dataclass(frozen=True, kw_only=True, repr=False)
class Proof(_AboutFormula, _Judged):
    """What became of a claim about all piles from `from_` on."""

    claim: str
    from_: int
    domain: str = ""
    evaluated: int = 0
    numeration: str | None = None
    lemmas: list[Lemma]
    notes: list[str]
    seconds: float = field(compare=False)
    exports: list[Export] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True, repr=False)
class ProvedClaim(_Entry, Proof):
    """What became of one claim of a catalogue, for all its values."""


@dataclass(frozen=True, kw_only=True, repr=False)
class ProvedCatalogue(_Printed, _Judged):
    """What became of a catalogue. It is proved if each claim had the verdict expected of it."""

    claims: list[ProvedClaim]
    let: list[str] = field(default_factory=list)
    exports: list[Export] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True, repr=False)
class LemmaReport(_AboutGame):
    """The lemmas about a game, in the order of their proofs. `notes` name any not found."""

    lemmas: list[Lemma]
    numeration: str = ""
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True, repr=False)
class Transition(_Record):
    """A move of an automaton, which reads a digit on each track."""

    from_: int
    digits: list[int]
    to: int


@dataclass(frozen=True, kw_only=True, repr=False)
class Automaton(_AboutFormula):
    """The minimal automaton of a condition. It starts in state 0, and a missing move rejects.

    It draws itself in Jupyter if it is small, and prints in the text format of Walnut.
    """

    condition: str
    tracks: list[str]
    numeration: str
    states: int
    accepting: list[int]
    transitions: list[Transition]
    lemmas: list[Lemma]
    _acceptor: _native.Acceptor = field(compare=False)

    def to_walnut(self) -> str:
        """The text of a file for Walnut's `Automata Library`."""
        return self._acceptor.walnut()

    def to_dot(self) -> str:
        """The same in the DOT language of Graphviz, which lays out one of any size."""
        return self._acceptor.dot()

    def save(self, path: str | PathLike[str]) -> None:
        """Draw it as a .pdf, .svg or .png file. It may have 40 states at most."""
        self._acceptor.save(path)

    def _repr_svg_(self) -> str | None:
        try:
            return self._acceptor.svg().decode()
        except ValueError:
            # Jupyter then shows the text.
            return None


@dataclass(frozen=True, kw_only=True, repr=False)
class Recurrence(_AboutGame):
    """H(j + 1) = H(j) + H(j - lag) for every j from `from_`, where H are the losing openings.

    The multipliers from `lower` up to but not including `upper` have the same openings. `growth` is
    the limit of H(j + 1)/H(j), to 12 places.
    """

    lag: int
    from_: int
    lower: Fraction
    upper: Fraction
    first_changed_pile: int
    growth: float
    certificate: list[str]


@dataclass(frozen=True, kw_only=True, repr=False)
class Stage(_Counted):
    """One solver's part of a verification."""

    solver: str
    to: int
    checked: str
    notes: list[str]
    seconds: float = field(compare=False)


@dataclass(frozen=True, kw_only=True, repr=False)
class Verification(_Report):
    """How a policy, or the theorem, fared against search."""

    policy: str
    stages: list[Stage]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Figure(_Printed):
    """A figure. It shows itself in Jupyter. `left_out` counts the values that it cannot show."""

    method: str
    values: int
    left_out: dict[str, int]
    notes: list[str]
    _drawing: _native.Drawing

    def __deepcopy__(self, _: object) -> "Figure":
        return self

    def save(self, path: str | PathLike[str]) -> None:
        """Write the figure to a .pdf, .svg or .png file. A failure leaves that as it was."""
        self._drawing.save(path)

    def _repr_svg_(self) -> str:
        return self._drawing.svg().decode()

    def _repr_png_(self) -> bytes:
        return self._drawing.png()
