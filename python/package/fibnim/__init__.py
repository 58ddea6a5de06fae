"""A research workbench for Fibonacci Nim and other take-away games.

There is one pile. The first move may not take everything, each later move takes at most twice the
one before, and the last stone wins.

>>> import fibnim
>>> fibnim.solve(1000).winning_takes
[13]
>>> fibnim.prove("not wins(n) <=> is_fib(n)").verdict
'proved'

Each call is a command of the `fibnim` program, and its keywords are that command's options.
These are common to most:

    rule        the most that may be taken after a take of k; "2k" by default
    misere      whether who cannot move wins
    opening     the most that the first move may take from n stones; "n - 1" by default
    let         a definition such as "lost(x) = not wins(x)", or a list of them
    for_        your own variables in place of n and q, as in "a, b"; each runs from 0
    threads     the number of worker threads; one for each core by default
    max_memory  the most for one table, in bytes or as in "16GB"; 4 GiB by default

Bad input raises ValueError. Long calls release the GIL, and stop on Ctrl-C.
"""

from ._calls import (
    automaton,
    check,
    evaluate,
    lemmas,
    plot,
    prove,
    recurrence,
    solve,
    table,
    verify,
)
from ._golden import Golden, phi
from ._native import COMMIT, VERSION, Decomposition, decompose
from ._results import (
    Automaton,
    Catalogue,
    Checked,
    Counterexample,
    Export,
    ExportedClaim,
    Figure,
    Judgement,
    KnownClaim,
    Lemma,
    LemmaReport,
    Move,
    PileMove,
    Proof,
    ProvedCatalogue,
    ProvedClaim,
    Recurrence,
    Skipped,
    Solved,
    SolvedShared,
    SolvedSum,
    Stage,
    Summand,
    Transition,
    Verification,
    WrongRow,
)

__version__ = VERSION
# The commit that the package was built from, for a paper to cite; None if that is not known.
__commit__ = COMMIT

# The name of the command. `from fibnim import *` leaves it out, so as not to hide Python's own.
eval = evaluate

__all__ = [
    "Automaton",
    "Catalogue",
    "Checked",
    "Counterexample",
    "Decomposition",
    "Export",
    "ExportedClaim",
    "Figure",
    "Golden",
    "Judgement",
    "KnownClaim",
    "Lemma",
    "LemmaReport",
    "Move",
    "PileMove",
    "Proof",
    "ProvedCatalogue",
    "ProvedClaim",
    "Recurrence",
    "Skipped",
    "Solved",
    "SolvedShared",
    "SolvedSum",
    "Stage",
    "Summand",
    "Transition",
    "Verification",
    "WrongRow",
    "automaton",
    "check",
    "decompose",
    "evaluate",
    "lemmas",
    "phi",
    "plot",
    "prove",
    "recurrence",
    "solve",
    "table",
    "verify",
]
