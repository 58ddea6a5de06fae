"""Automata, lemmas, and a user's own definitions, variables and claims."""

import copy
import pickle

import pytest

import fibnim


@pytest.mark.parametrize("msd", [False, True])
def test_an_automaton_can_be_run_from_its_fields(msd):
    automaton = fibnim.automaton("not wins(n) and n > 0", msd=msd)
    moves = {(it.from_, *it.digits): it.to for it in automaton.transitions}

    def accepts(n):
        state = 0
        for digit in fibnim.decompose(n).bits[:: 1 if msd else -1]:
            state = moves.get((state, int(digit)))
        return state in automaton.accepting

    assert list(filter(accepts, range(60))) == [1, 2, 3, 5, 8, 13, 21, 34, 55]


def test_an_automaton_draws_itself_unless_it_is_too_large(command, tmp_path):
    small = fibnim.automaton("n = 4", msd=True, output=tmp_path / "four.svg")
    assert small._repr_svg_() == (tmp_path / "four.svg").read_text()
    assert small.to_dot() == command("automaton n=4 --msd --format dot").stdout
    assert small.to_walnut() == command("automaton n=4 --msd").stdout
    assert copy.deepcopy(small) == small == fibnim.automaton("n = 4", msd=True)
    large = fibnim.automaton("grundy(n, q) = 4")
    assert (large._repr_svg_(), fibnim.automaton("n < 0")._repr_svg_()) == (None, None)
    with pytest.raises(ValueError, match="this one has 93"):
        large.save(tmp_path / "four.svg")
    assert small._repr_svg_() == (tmp_path / "four.svg").read_text()


def test_lemmas_are_proved_and_written_for_walnut(tmp_path):
    report = fibnim.lemmas(rule="k", learn=True, grundy_to=1, walnut=tmp_path)
    assert (report.rule, report.lemmas[-1].name, report.lemmas[-1].learned) == (
        "k",
        "grundy_1",
        True,
    )
    assert (tmp_path / "Automata Library/wins.txt").read_text().startswith("lsd_2")


def test_definitions_and_variables_reach_every_call():
    let = ["triple(x) = 3x", "big(x) = triple(x) > 4"]
    assert fibnim.evaluate("big(2)", let=let) is True
    assert fibnim.decompose(20, rule="triple(k)", let=let).parts == [15, 4, 1]
    assert fibnim.recurrence("triple(k)", let=let).lag == 3
    assert fibnim.verify(to=30, rule="triple(k)", let=let)
    table = fibnim.table(for_=["b", "a"], where="big(a + b)", to=1, let=let)
    assert table == {"b": [1], "a": [1]}
    assert fibnim.plot("triple(a) + b", for_="a, b", to=4, let=let).values == 25
    report = fibnim.check("big(a)", for_="a", to=5, all=True, let=let)
    assert (report.counterexamples, report.counterexample.values) == ({"a": [0, 1]}, {"a": 0})


def test_a_file_of_claims_is_true_only_if_each_is_as_expected(root, tmp_path):
    proved = fibnim.prove(claims=root / "docs/wythoff.toml")
    assert proved.verdict == "proved"
    assert pickle.loads(pickle.dumps(proved)) == proved
    file = tmp_path / "claims.toml"
    file.write_text('[[entry]]\nname = "squares"\nclaim = "n * n >= n"\n')
    assert fibnim.check(claims=file)
    refused = fibnim.prove(claims=file)
    assert (bool(refused), refused.claims[0].refused, refused.claims[0].source) == (
        False,
        True,
        None,
    )


def test_the_first_matches_may_be_far_apart_or_too_few(caplog):
    far = fibnim.table(where="is_fib(n) and n % 25 = 0", count=4)["pile"]
    assert far == [75025, 12586269025, 2111485077978050, 354224848179261915075]
    assert fibnim.table(where="grundy(n, n) = 4", count=5) == {"pile": [5, 6, 7]}
    assert any("proved by automata that no other pile" in note for note in caplog.messages)


def test_a_proof_is_exported_with_the_checker_that_the_package_carries(root, tmp_path):
    lean, walnut = tmp_path / "lean", tmp_path / "walnut"
    proof = fibnim.prove("wins(n, q) <=> q >= z(n, 1)", lean=lean, walnut=walnut)
    assert [it.claims[0].checked_by for it in proof.exports] == ["kernel", "walnut"]
    tactic = "Automata/Tactic.lean"
    assert (lean / "checker" / tactic).read_bytes() == (root / "lean" / tactic).read_bytes()
    assert (walnut / "Command Files/claim.txt").exists()
    (export,) = fibnim.prove(claims=root / "docs/wythoff.toml", lean=tmp_path / "w").exports
    assert (export.prover, export.claims[0].name) == ("lean", "wythoff")
    with pytest.raises(ValueError, match=r"column 1: Lean is given no counts.*; walnut takes it"):
        fibnim.prove("summands(n) > 0", lean=tmp_path / "none")
    assert fibnim.prove("n > 0").exports == []
