"""The calls. Each hands its arguments, by name, to the native half, which reads and judges them."""

from __future__ import annotations

import logging
from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, overload

from . import _native
from ._golden import Golden
from ._keywords import (
    CheckKeywords,
    FileKeywords,
    Format,
    Path,
    Pile,
    ProveKeywords,
    SolveKeywords,
    Strings,
    TableKeywords,
    Whole,
)
from ._loading import load
from ._results import (
    Automaton,
    Catalogue,
    Checked,
    Figure,
    Judgement,
    LemmaReport,
    Proof,
    ProvedCatalogue,
    Recurrence,
    Solved,
    SolvedShared,
    SolvedSum,
    Verification,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import Printed


@overload
def solve(
    pile: Pile, /, *, shared_limit: Literal[False] = False, **keywords: Unpack[SolveKeywords]
) -> Solved: ...
@overload
def solve(
    *piles: Pile, shared_limit: Literal[True], **keywords: Unpack[SolveKeywords]
) -> SolvedShared: ...
@overload
def solve(
    first: Pile,
    second: Pile,
    /,
    *others: Pile,
    shared_limit: Literal[False] = False,
    **keywords: Unpack[SolveKeywords],
) -> SolvedSum: ...
@overload
def solve(
    *piles: Pile, shared_limit: bool, **keywords: Unpack[SolveKeywords]
) -> Solved | SolvedSum | SolvedShared: ...
def solve(
    *piles: Pile,
    max_take: Whole | None = None,
    last_take: Whole | None = None,
    shared_limit: bool = False,
    moves: bool = False,
    solver: str | None = None,
    let: Strings | None = None,
    rule: str | None = None,
    allow: str | None = None,
    misere: bool = False,
    opening: Whole | None = None,
    threads: Whole | None = None,
    max_memory: Whole | None = None,
) -> Solved | SolvedSum | SolvedShared:
    """Say who wins, with every winning take.

    One pile is solved from its opening, unless `max_take` (which may be `math.inf`) or the
    opponent's `last_take` sets the limit. `moves` also lists every legal take. `solver` makes
    search answer in place of theory.

    Several piles are a sum of games, and each may be a tuple `(pile, limit)`. With
    `shared_limit` they are under one limit instead. So `solve(11, 2)` is two piles, and the state
    (11, 2) is `solve(11, max_take=2)`.

    >>> solve(1000).winning_takes
    [13]
    >>> solve(11, max_take=2).outcome
    'lose'
    >>> solve((8, 4), (6, 6), (10, 9)).winning_moves[0]
    PileMove(pile=1, take=2)
    """
    printed = _native.solve(locals())
    if shared_limit:
        return load(SolvedShared, printed)
    return load(Solved, printed) if len(piles) == 1 else load(SolvedSum, printed)


def evaluate(
    formula: str,
    *,
    let: Strings | None = None,
    rule: str | None = None,
    allow: str | None = None,
    misere: bool = False,
    opening: Whole | None = None,
    threads: Whole | None = None,
    max_memory: Whole | None = None,
) -> int | Fraction | Golden | float | bool:
    """Give the exact value of a formula that has no n or q of its own.

    The value is an int, a Fraction if it is not whole, a Golden if it has `phi`, a bool, or an
    infinity. No other float ever comes back. `eval` is another name for this call.

    >>> evaluate("sum(k, 1, 1000, remoteness(k))")
    319861
    >>> evaluate("7/2"), evaluate("phi^3"), evaluate("z(8, 2)")
    (Fraction(7, 2), 2*phi + 1, inf)
    """
    return _native.evaluate(locals())


@overload
def table(
    *formulas: str, format: None = None, **keywords: Unpack[TableKeywords]
) -> dict[str, list[Any]]: ...
@overload
def table(*formulas: str, format: Format, **keywords: Unpack[TableKeywords]) -> str: ...
def table(
    *formulas: str,
    to: Whole | None = None,
    count: Whole | None = None,
    from_: Whole | None = None,
    for_: Strings | None = None,
    where: str | None = None,
    grid: bool = False,
    offset: Whole | None = None,
    solver: str | None = None,
    format: Format | None = None,
    let: Strings | None = None,
    rule: Strings | None = None,
    allow: str | None = None,
    misere: bool = False,
    opening: Whole | None = None,
    threads: Whole | None = None,
    max_memory: Whole | None = None,
) -> dict[str, list[Any]] | str:
    """Tabulate formulas or a named quantity, as a dict of columns for `pandas.DataFrame`.

    Give the last pile `to`, or the `count` of rows. There is a row for each pile, or for each
    state if a formula mentions q. `where` keeps the rows that meet a condition, and
    "name: formula" names a column. `grid` makes a row of each pile and a column of each limit.

    A list of rules compares them, with a column `rule`. With a `format`, the result is the table as
    text; `offset` is the first index of a b-file.

    >>> table("grundy(n)", "t: least_take(n)", to=4)
    {'pile': [1, 2, 3, 4], 'grundy(n)': [0, 0, 0, 3], 't': [1, 2, 3, 1]}
    """
    return _native.table(locals())


@overload
def check(
    claim: str, *, all: bool = False, for_: Strings | None = None, **keywords: Unpack[CheckKeywords]
) -> Checked: ...
@overload
def check(*, answers: Path, **keywords: Unpack[FileKeywords]) -> Judgement: ...
@overload
def check(*, known: Literal[True], **keywords: Unpack[CheckKeywords]) -> Catalogue: ...
@overload
def check(*, claims: Path, **keywords: Unpack[CheckKeywords]) -> Catalogue: ...
def check(
    claim: str | None = None,
    *,
    to: Whole | None = None,
    from_: Whole | None = None,
    for_: Strings | None = None,
    all: bool = False,
    answers: Path | None = None,
    column: dict[str | int, str] | None = None,
    values: str | None = None,
    complete: bool = False,
    claims: Path | None = None,
    known: bool = False,
    let: Strings | None = None,
    rule: str | None = None,
    allow: str | None = None,
    misere: bool = False,
    opening: Whole | None = None,
    threads: Whole | None = None,
    max_memory: Whole | None = None,
) -> Checked | Judgement | Catalogue:
    """Try a claim on the piles `from_` (1) to `to` (1,000), and on every limit if it mentions q.

    The `verdict` is "holds" or "fails", and says nothing of larger piles. `all` goes on past the
    smallest counterexample, and puts every one into `counterexamples`.

    In place of a claim, `claims` tries a file of claims, `known` the catalogue of known ones, and
    `answers` judges a file that another program wrote. For that file, `column` maps headings to
    their meanings, `values` says what a b-file or a matrix holds, and `complete` requires a row
    for every pile or state.

    >>> report = check("is_fib(n - z(n, 1))", to=100)
    >>> report.verdict, report.counterexample.remaining
    ('fails', 12)
    """
    options = dict(locals())
    if known or claims is not None:
        return load(Catalogue, _native.check_catalogue(options))
    if answers is not None:
        return load(Judgement, _native.check_answers(options))
    if all:
        printed, counterexamples = _native.check_all(options)
        return load(Checked, printed, counterexamples=counterexamples)
    return load(Checked, _native.check_claim(options))


@overload
def prove(
    claim: str, *, for_: Strings | None = None, **keywords: Unpack[ProveKeywords]
) -> Proof: ...
@overload
def prove(*, known: Literal[True], **keywords: Unpack[ProveKeywords]) -> ProvedCatalogue: ...
@overload
def prove(*, claims: Path, **keywords: Unpack[ProveKeywords]) -> ProvedCatalogue: ...
def prove(
    claim: str | None = None,
    *,
    from_: Whole | None = None,
    for_: Strings | None = None,
    claims: Path | None = None,
    known: bool = False,
    lean: Path | None = None,
    walnut: Path | None = None,
    let: Strings | None = None,
    rule: str | None = None,
    allow: str | None = None,
    misere: bool = False,
    opening: Whole | None = None,
    threads: Whole | None = None,
    max_memory: Whole | None = None,
) -> Proof | ProvedCatalogue:
    """Prove a claim for every pile from `from_` (1) on, or find its smallest counterexample.

    The `verdict` is "proved", "fails", or "inconclusive" if the automata outgrow `max_memory` or no
    lemma is found for the game. A claim that automata cannot express raises ValueError. In place of
    a claim, `claims` proves a file of claims, and `known` the catalogue of known ones.

    `lean` and `walnut` name folders into which the proof is written, for those provers to check.

    >>> prove("wins(n, q) <=> q >= z(n, 1)").verdict
    'proved'
    >>> prove("least_take(n) < 10^30").counterexample.remaining
    1454489111232772683678306641953
    >>> prove("shared_wins(a, b, inf) <=> a > b", for_="a, b").counterexample.values
    {'a': 0, 'b': 1}
    """
    if known or claims is not None:
        return load(ProvedCatalogue, _native.prove_catalogue(locals()))
    return load(Proof, _native.prove(locals()))


def automaton(
    condition: str,
    *,
    for_: Strings | None = None,
    msd: bool = False,
    output: Path | None = None,
    let: Strings | None = None,
    rule: str | None = None,
    allow: str | None = None,
    misere: bool = False,
    opening: Whole | None = None,
    threads: Whole | None = None,
    max_memory: Whole | None = None,
) -> Automaton:
    """Make the minimal automaton that accepts the digits of the values that meet a condition.

    It has a track for n, for n and q, or for each variable of `for_`, and they run from 0. It reads
    the least digit first, or with `msd` the most significant, as Walnut does by default. A small
    one draws itself in Jupyter, and `output` writes that drawing.

    >>> lost = automaton("not wins(n, q)")
    >>> lost.states, lost.tracks, lost.numeration
    (4, ['n', 'q'], 'lsd_fib')
    """
    acceptor = _native.automaton(locals())
    printed: Printed = {"json": acceptor.json(), "text": acceptor.walnut().rstrip()}
    return load(Automaton, printed, _acceptor=acceptor)


def lemmas(
    *,
    learn: bool = False,
    grundy_to: Whole | None = None,
    walnut: Path | None = None,
    let: Strings | None = None,
    rule: str | None = None,
    allow: str | None = None,
    misere: bool = False,
    threads: Whole | None = None,
    max_memory: Whole | None = None,
) -> LemmaReport:
    """Prove the lemmas that all proofs rest on, by induction from the rules of play.

    `grundy_to` is the last Grundy value, and `learn` finds the lemmas afresh from search. `walnut`
    names a folder that gets the automata and their inductions, for Walnut to check.

    >>> last = lemmas(grundy_to=3).lemmas[-1]
    >>> last.name, last.states
    ('grundy_3', 18)
    """
    return load(LemmaReport, _native.lemmas(locals()))


def recurrence(
    rule: str | None = None,
    *,
    let: Strings | None = None,
    threads: Whole | None = None,
    max_memory: Whole | None = None,
) -> Recurrence:
    """Find the recurrence of the losing openings under a multiplier, such as "4k" or "7k/2".

    It is proved for every j from Schwenk's theorem, and the result prints that certificate.

    >>> found = recurrence("4k")
    >>> found.lag, found.from_, found.lower, found.upper
    (5, 8, Fraction(4, 1), Fraction(13, 3))
    """
    return load(Recurrence, _native.recurrence(locals()))


def verify(
    policy: str | Callable[[int, int], SupportsIndex] = "greedy",
    *,
    to: Whole | None = None,
    solver: str | None = None,
    seed: Whole = 0,
    checkpoint: Path | None = None,
    shard: str | None = None,
    let: Strings | None = None,
    rule: str | None = None,
    allow: str | None = None,
    misere: bool = False,
    threads: Whole | None = None,
    max_memory: Whole | None = None,
) -> Verification:
    """Test a policy against exhaustive search, up to the pile `to`.

    The policy may be a function `f(remaining, max_take) -> take`. It is asked about every state up
    to `to`, which is 2,000 by default. Its take must be legal in each, and must win in a won one.
    An exception in it reaches the caller unchanged.

    The name of a built-in policy runs the stages of the command instead. `solver` runs one alone,
    and `seed` seeds "random". For "greedy", the last stage goes on to 10^9, is saved in
    `checkpoint`, and may be cut to one `shard`, such as "2/8".

    >>> def smallest_part(remaining, max_take):
    ...     return min(decompose(remaining).parts[-1], max_take)
    >>> verify(policy=smallest_part, to=300).verdict
    'holds'
    """
    return load(Verification, _native.verify(locals()))


def plot(
    *formulas: str,
    to: Whole,
    from_: Whole | None = None,
    for_: Strings | None = None,
    where: str | None = None,
    style: Literal["lines", "steps", "dots"] | None = None,
    log_x: bool = False,
    log_y: bool = False,
    x_label: str | None = None,
    y_label: str | None = None,
    y_min: float | Fraction | str | None = None,
    y_max: float | Fraction | str | None = None,
    width_mm: float | None = None,
    height_mm: float | None = None,
    output: Path | None = None,
    data: Path | None = None,
    let: Strings | None = None,
    rule: str | list[str] | tuple[str, ...] | None = None,
    allow: str | None = None,
    misere: bool = False,
    opening: Whole | None = None,
    threads: Whole | None = None,
    max_memory: Whole | None = None,
) -> Figure:
    """Draw formulas as curves against the pile, or as maps if they mention q.

    A list of rules compares them, and "label: formula" labels a curve. The figure shows itself in
    Jupyter, and `save` writes it. `output` does that at once, and `data` writes every value as CSV.

    >>> plot("grundy(n, n)", "log(n, 1.5)", rule=["2k", "3k"], to=1000, log_x=True).values
    3000
    """
    options = dict(locals())
    drawing = _native.plot(options, _spelled(formulas, options))
    figure = load(Figure, drawing.printed(), _drawing=drawing)
    for note in figure.notes:
        logging.getLogger("fibnim").warning("note: %s", note)
    return figure


def _spelled(formulas: tuple[str, ...], options: dict[str, object]) -> str:
    """The call that draws a figure again, for its file to keep."""
    given = [
        f"{name}={value!r}"
        for name, value in options.items()
        if value is not None and value is not False and name not in ("formulas", "output", "data")
    ]
    return f"fibnim.plot({', '.join([*map(repr, formulas), *given])})"
