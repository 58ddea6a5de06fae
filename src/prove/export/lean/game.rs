//! `Game.lean`: the definitions that the statements need, and no others.

use super::formulas::{Printer, comment, wrapped};
use crate::automata::Numeration;
use crate::expr::Connective;
use crate::prove::export::dossier::Chapter;
use crate::prove::plain::{Formula, Function, PlainGame, Relation, Symbol, Symbols, Term};
use crate::prove::{Lemma, Lemmas};
use crate::support::text::{excerpt, joined};
use crate::{Error, Result};

const FIBONACCI: &str = "
/-- 1, 2, 3, 5, 8, … -/
def fib : Nat → Nat
  | 0 => 1
  | 1 => 2
  | i + 2 => fib (i + 1) + fib i
";

const IS_FIB: &str = "
def IsFib (n : Nat) : Prop := n = 0 ∨ ∃ i, n = fib i
";

const PARTS: &str = "
/-- Takes from `n` the largest of the first `len` of the numbers `{worth}` that fits, and so on.
It lists them from the smallest. -/
def parts : (len n : Nat) → List Nat
  | 0, _ => []
  | i + 1, n => if {worth} ≤ n then parts i (n - {worth}) ++ [{worth}] else parts i n
";

const Z: &str = "
/-- The `i`-th smallest part of `n`, from 1. It is `none` where fibnim has `inf`. -/
def z (n i : Nat) : Option Nat := (parts n n)[i - 1]?
";

const FLOOR_PHI: &str = "
/-- ⌊φx⌋, where φ = (1 + √5)/2. `Nat.sqrt` rounds down. -/
def floorPhi (x : Nat) : Nat := (x + Nat.sqrt (5 * x * x)) / 2
";

const WINS: &str = "
/-- The player to move wins: {why}. -/
def Wins (n q : Nat) : Prop :=
  {stuck}∃ k, ∃ _ : Legal n q k, ¬ Wins (n - k) {reply}
termination_by n
decreasing_by grind
";

const LEAST_TAKE: &str = "
/-- `k` is the smallest winning take when the whole pile may be taken. -/
def LeastTake (n k : Nat) : Prop :=
  Legal n n k ∧ ¬ Wins (n - k) {reply} ∧
    ∀ j, j < k → Legal n n j → Wins (n - j) {reply to j}
";

const TAKES: &str = "
/-- The legal takes. -/
def takes (n q : Nat) : List Nat := (List.range' 1 n).filter (Legal n q ·)
";

const REMOTENESS: &str = "
/-- The takes that win, or all of them if none does. -/
def goodTakes (n q : Nat) : List Nat :=
  (takes n q).filter fun k => Wins n q → ¬ Wins (n - k) {reply}

/-- The number of moves when the winner hurries and the loser delays. -/
def remoteness (n q : Nat) : Nat :=
  let lengths := (goodTakes n q).attach.map fun ⟨k, _⟩ => remoteness (n - k) {reply} + 1
  (if Wins n q then lengths.min? else lengths.max?).getD 0
termination_by n
decreasing_by grind [goodTakes, takes]
";

const GRUNDY: &str = "
/-- The least number that is not in the list. -/
def mex (l : List Nat) : Nat := (List.range l.length).findIdx (· ∉ l)

/-- The Grundy value: the least that no move leaves. -/
def grundy (n q : Nat) : Nat :=
  mex ((takes n q).attach.map fun ⟨k, _⟩ => grundy (n - k) {reply})
termination_by n
decreasing_by grind [takes]
";

const TWO_PILES: &str = "
/-- The same for two piles that share one limit. A move takes from one of them. -/
def SharedWins (a b q : Nat) : Prop :=
  (∃ k, ∃ _ : Legal a q k, ¬ SharedWins (a - k) b {reply}) ∨
  (∃ k, ∃ _ : Legal b q k, ¬ SharedWins a (b - k) {reply})
termination_by a + b
decreasing_by all_goals grind

/-- `t` is the least limit under which they win, and so their smallest winning take. -/
def SharedLeastTake (a b t : Nat) : Prop := SharedWins a b t ∧ ∀ q, q < t → ¬ SharedWins a b q
";

pub(in crate::prove::export) fn reply_of<'a>(
    plain: &'a PlainGame,
    lemmas: &Lemmas,
) -> Result<&'a Term> {
    plain.reply.as_ref().ok_or_else(|| {
        let rule = excerpt(&lemmas.game().rule().to_string());
        Error::Inapplicable(format!(
            "Lean is given only a rule that needs no cases, and {rule} does"
        ))
    })
}

/// The variables that the reply depends on, each after a space.
pub(super) fn reply_arguments(plain: &PlainGame) -> String {
    let all = [&plain.pile, &plain.limit, &plain.take].into_iter();
    let used = all.filter(|it| plain.sets.mentions(it));
    joined(used.map(|it| format!(" {}", **it)), "")
}

/// What one digit is worth, at the place `i`.
pub(super) fn worth(numeration: Numeration) -> &'static str {
    match numeration {
        Numeration::Zeckendorf => "fib i",
        Numeration::Binary => "2 ^ i",
    }
}

pub(super) fn parts(numeration: Numeration) -> String {
    PARTS.replace("{worth}", worth(numeration))
}

/// Whether a statement speaks of them.
pub(super) fn has_parts(chapter: &Chapter) -> bool {
    let is_part = |it: &Symbol| matches!(it, Symbol::Relation(Relation::Part(_)));
    chapter.symbols().0.iter().any(is_part)
}

pub(super) fn definitions(chapter: &Chapter, symbols: &Symbols) -> Result<String> {
    let (lemmas, mut symbols) = (&chapter.lemmas, symbols.clone());
    let plain = chapter.plain_game()?;
    plain
        .iter()
        .flat_map(|it| [&it.allowed, &it.sets])
        .for_each(|it| symbols.add(it));
    let uses = |relation| symbols.0.contains(&Symbol::Relation(relation));
    let has_parts = has_parts(chapter);
    let has_fib =
        uses(Relation::IsFibonacci) || has_parts && chapter.numeration == Numeration::Zeckendorf;
    let of_numbers = [
        (has_fib, FIBONACCI),
        (uses(Relation::IsFibonacci), IS_FIB),
        (has_parts, &parts(chapter.numeration)),
        (has_parts, Z),
        (
            symbols.0.contains(&Symbol::Function(Function::FloorPhi)),
            FLOOR_PHI,
        ),
    ];
    let chosen =
        |pieces: &[(bool, &str)]| String::from_iter(pieces.iter().filter(|it| it.0).map(|it| it.1));
    let of_numbers = chosen(&of_numbers);
    let Some(plain) = plain else {
        return Ok(of_numbers);
    };

    let has = |lemma| lemmas.get(lemma).is_some();
    let of_states = chosen(&[
        (has(Lemma::Wins), WINS),
        (has(Lemma::LeastTake), LEAST_TAKE),
        (has(Lemma::Remoteness) || has(Lemma::Grundy(0)), TAKES),
        (has(Lemma::Remoteness), REMOTENESS),
        (has(Lemma::Grundy(0)), GRUNDY),
        (has(Lemma::TwoPiles), TWO_PILES),
    ]);
    let (why, stuck) = match lemmas.game().is_misere() {
        true => (
            "there is no move, or some move leaves a state that does not win",
            "(∀ k, ¬ Legal n q k) ∨ ",
        ),
        false => ("some move leaves a state that does not win", ""),
    };
    let reply = format!("(reply{})", reply_arguments(&plain));
    let of_states = (of_states.replace("{why}", why).replace("{stuck}", stuck))
        .replace("{reply}", &reply)
        .replace("{reply to j}", &reply.replace('k', "j"));
    let game = comment(&format!("The game: {}.", chapter.game));
    Ok(format!(
        "{of_numbers}\n{game}{}{of_states}",
        moves(&plain, lemmas)?
    ))
}

fn moves(plain: &PlainGame, lemmas: &Lemmas) -> Result<String> {
    let mut printer = Printer::new();
    printer
        .bindings
        .bind_all(&[&plain.pile, &plain.limit, &plain.take].map(Clone::clone));
    let take = || Term::from(&plain.take);
    let legal = (Term::ONE.at_most(take())).and(take().at_most((&plain.pile).into()));
    // A condition that never holds must not hide that a take shrinks the pile.
    let legal = Formula::Logic(Connective::And, [legal, plain.allowed.clone()].into());
    let legal = wrapped(&format!(
        "abbrev Legal (n q k : Nat) : Prop := {}",
        printer.formula(&legal)
    ));
    let parameters = match reply_arguments(plain).trim_start() {
        "" => String::new(),
        names => format!(" ({names} : Nat)"),
    };
    let reply = wrapped(&format!(
        "abbrev reply{parameters} : Nat := {}",
        printer.term(reply_of(plain, lemmas)?)
    ));
    Ok(format!(
        "\n/-- `k` stones may be taken from a pile of `n` under the limit `q`. -/\n{legal}\n\n\
         /-- The limit after that take. -/\n{reply}\n"
    ))
}
