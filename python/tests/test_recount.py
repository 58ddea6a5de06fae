"""The counts and densities of the findings, made again by a program that shares no code with them.

Neither Lean nor Walnut counts. This starts from the very automata that Walnut is given to check.
"""

import csv
from collections import Counter, defaultdict
from decimal import Decimal

import pytest

import fibnim

WORTHS = [1, 2]
while len(WORTHS) < 400:
    WORTHS.append(WORTHS[-1] + WORTHS[-2])


def digits(number, length):
    found = []
    for worth in reversed(WORTHS[:length]):
        found.append(int(worth <= number))
        number -= worth * found[-1]
    return found[::-1]


class Automaton:
    def __init__(self, text):
        self.accepts, self.moves = {}, defaultdict(dict)
        for line in filter(None, text.splitlines()[1:]):
            numbers = [int(it) for it in line.split() if it != "->"]
            if "->" in line:
                self.moves[len(self.accepts) - 1][numbers[0], numbers[1]] = numbers[2]
            else:
                self.accepts[numbers[0]] = numbers[1]

    def count(self, limit, last):
        """How many of the piles from 0 to `last` it accepts beside this limit."""
        length = sum(worth <= max(last, limit) for worth in WORTHS)
        ways = Counter({(0, False): 1})
        for top, given in zip(digits(last, length), digits(limit, length), strict=True):
            before, ways = ways, Counter()
            for (state, is_larger), count in before.items():
                for digit in (0, 1):
                    if (to := self.moves[state].get((digit, given))) is not None:
                        ways[to, is_larger if digit == top else digit > top] += count
        return sum(count for (it, over), count in ways.items() if self.accepts[it] and not over)


@pytest.fixture(scope="module")
def automata(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lemmas")
    fibnim.lemmas(walnut=folder)
    files = [folder / f"Automata Library/grundy_{value}.txt" for value in range(10)]
    return {str(value): Automaton(it.read_text()) for value, it in enumerate(files)}


def rows(root, name):
    return list(csv.DictReader((root / "results/proofs" / name).read_text().splitlines()))


def test_the_counts_are_those_of_the_automata(root, automata):
    counted = [row for row in rows(root, "shares.csv") if row["grundy"] in automata]
    assert len(counted) > 1000
    for row in counted:
        automaton, limit = automata[row["grundy"]], int(row["max_take"])
        count = automaton.count(limit, int(Decimal(row["last_pile"]))) - automaton.count(limit, 0)
        assert count == int(row["piles"]), row


def test_the_densities_are_the_shares_of_the_piles_to_ten_to_the_eightieth(root, automata):
    densities = [row for row in rows(root, "densities.csv") if row["grundy"] in automata]
    assert len(densities) > 50
    for row in densities:
        count = automata[row["grundy"]].count(int(row["max_take"]), 10**80)
        assert fibnim.evaluate(f"abs({count} / 10^80 - ({row['density']})) < 1 / 10^30"), row
