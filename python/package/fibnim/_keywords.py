"""The types of arguments. The groups of keywords let a type checker tell what a call returns."""

from fractions import Fraction
from os import PathLike
from typing import Literal, SupportsIndex, TypedDict

# An int, a whole float such as 1e6, or an expression such as "10^30 + 4".
Whole = SupportsIndex | float | Fraction | str
Pile = Whole | tuple[Whole, Whole]
Strings = str | list[str] | tuple[str, ...]
Path = str | PathLike[str]
Format = Literal["csv", "bfile", "latex", "longtable", "markdown", "json"]


class _WithoutRule(TypedDict, total=False):
    let: Strings | None
    allow: str | None
    misere: bool
    opening: Whole | None
    threads: Whole | None
    max_memory: Whole | None


class _Common(_WithoutRule, total=False):
    rule: str | None


class ProveKeywords(_Common, total=False):
    from_: Whole | None
    lean: Path | None
    walnut: Path | None


class SolveKeywords(_Common, total=False):
    max_take: Whole | None
    last_take: Whole | None
    moves: bool
    solver: str | None


class CheckKeywords(_Common, total=False):
    from_: Whole | None
    to: Whole | None


class FileKeywords(CheckKeywords, total=False):
    column: dict[str | int, str] | None
    values: str | None
    complete: bool


class TableKeywords(_WithoutRule, total=False):
    rule: Strings | None
    from_: Whole | None
    to: Whole | None
    for_: Strings | None
    count: Whole | None
    where: str | None
    grid: bool
    offset: Whole | None
    solver: str | None
