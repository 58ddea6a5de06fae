//! The Lean code of each piece of `Lemmas.lean`. It hands the definitions of the game to a theorem
//! of the library.

use std::collections::BTreeSet;

use super::{Piece, Support};
use crate::Result;
use crate::automata::Numeration;
use crate::prove::Lemma;
use crate::prove::export::lean::game::{has_parts, parts, reply_arguments, worth};
use crate::prove::induction::guesses_moves;
use crate::prove::plain::{Function, Term, Variable};
use crate::search::GrundyValue;
use crate::support::text::joined;

const GRUNDY: &str = "grundy (x 0) (x 1)";

impl Support<'_> {
    /// It gives the theorems behind it that trust the compiler.
    pub(super) fn declare(&mut self, piece: Piece) -> Result<BTreeSet<String>> {
        let next = self.chapter.lemmas.next_value();
        let variables = ["a", "b", "c"].map(Variable::new);
        let [a, b, c] = variables.each_ref().map(Term::from);
        Ok(match piece {
            Piece::Rules => {
                let arguments = self.game.as_ref().map(reply_arguments).unwrap_or_default();
                self.plainly(&format!("abbrev rules : Games.Rules := {{ Legal, reply := fun n q k => reply{arguments} }}"))?
            }
            Piece::Greedy => {
                if !has_parts(self.chapter) {
                    self.lemmas += &parts(self.chapter.numeration);
                }
                let (worth, proof) = (
                    worth(self.chapter.numeration),
                    match self.chapter.numeration {
                        Numeration::Zeckendorf => "Games.worth_eq_fib rfl rfl fun _ => rfl",
                        Numeration::Binary => "Games.worth_eq_two_pow",
                    },
                );
                self.plainly(&format!(
                    "theorem worths : ∀ i, ν.worth i = {worth} := {proof}\n\n\
                     theorem isGreedy : Games.IsGreedy ν parts := ⟨fun _ => rfl, by simp [parts, worths]⟩"
                ))?
            }
            Piece::IsGrundy => {
                self.using(&[Piece::Rules])?;
                self.plainly(
                    "theorem isGrundy : rules.IsGrundy grundy :=\n  \
                     rules.isGrundy (takes := takes) (fun n q => by rw [grundy]; simp; rfl) (by grind [takes])",
                )?
            }
            Piece::IsFib => {
                let run = self.using(&[Piece::Greedy])?;
                self.formula(
                    piece,
                    "IsFib (x 0)",
                    "isGreedy.isWorth.cast (by simp [IsFib, worths])",
                    run,
                )
            }
            Piece::Part(index) => {
                let run = self.using(&[Piece::Greedy])?;
                self.formula(
                    piece,
                    &format!("z (x 0) {index} = some (x 1)"),
                    &format!("isGreedy.part {}", index - 1),
                    run,
                )
            }
            Piece::FloorPhi => {
                let run = self.arithmetic(
                    "floorPhi",
                    &variables[..2],
                    &a.at_most(Function::FloorPhi.of([b])),
                )?;
                let is_last = |y, x| {
                    format!("floorPhiGuess.Pairs ν {y} {x} ∧ ¬ floorPhiGuess.Pairs ν ({y} + 1) {x}")
                };
                self.say(&format!("theorem floorPhi_iff : ∀ y x, {} ↔ y = floorPhi x :=\n  Games.floor_phi (by {{tactic}})", is_last("y", "x")), &run);
                let body = format!(
                    "(by tabulate : Formula ν fun x => {}).cast fun _ => floorPhi_iff ..",
                    is_last("(x 0)", "(x 1)")
                );
                self.formula(piece, "x 0 = floorPhi (x 1)", &body, run)
            }
            Piece::Xor => {
                let run =
                    self.arithmetic("xor", &variables, &c.equals(Function::Xor.of([a, b])))?;
                self.say("theorem xor_iff : ∀ a b c, xorGuess.Triples ν a b c ↔ c = a ^^^ b :=\n  Games.nim_sum (by {tactic})", &run);
                let body = "(by formula : Formula ν fun x => xorGuess.Triples ν (x 1) (x 2) (x 0)).cast fun _ => xor_iff ..";
                self.formula(piece, "x 0 = x 1 ^^^ x 2", body, run)
            }
            Piece::Wins => {
                let run = self.induction("wins", Lemma::Wins, &[])?;
                let play = if self.chapter.game.is_misere() {
                    "misere"
                } else {
                    "normal"
                };
                self.say(&format!(
                    "theorem wins_iff : ∀ n q, winsGuess.Pairs ν n q ↔ Wins n q :=\n  \
                     rules.{play}_play (fun n q => by rw [Wins]; simp only [exists_prop]; try rfl)\n    (by {{tactic}})"
                ), &run);
                self.formula(
                    piece,
                    "Wins (x 0) (x 1)",
                    "(Formula.pairs winsGuess).cast fun _ => wins_iff ..",
                    run,
                )
            }
            Piece::TwoPiles => {
                let run = self.induction("twoPiles", Lemma::TwoPiles, &[])?;
                self.say(
                    "theorem twoPiles_iff : ∀ a b q, ¬ twoPilesGuess.Triples ν a b q ↔ SharedWins a b q :=\n  \
                     rules.two_piles (fun a b q => by rw [SharedWins]; simp only [exists_prop]; try rfl)\n    (by {tactic})",
                    &run,
                );
                let body = "(Formula.triples twoPilesGuess).not.cast fun _ => twoPiles_iff ..";
                self.formula(piece, "SharedWins (x 0) (x 1) (x 2)", body, run)
            }
            Piece::LeastTake => {
                let run = self.using(&[Piece::Wins])?;
                self.formula(
                    piece,
                    "LeastTake (x 0) (x 1)",
                    "by unfold LeastTake; tabulate{list}",
                    run,
                )
            }
            Piece::SharedLeastTake => {
                let (run, body) = (
                    self.using(&[Piece::TwoPiles])?,
                    "by unfold SharedLeastTake; tabulate{list}",
                );
                self.formula(piece, "SharedLeastTake (x 0) (x 1) (x 2)", body, run)
            }
            Piece::Remoteness => self.remoteness()?,
            Piece::AtLeast(0) => {
                let run = self.using(&[])?;
                self.formula(
                    piece,
                    &format!("0 ≤ {GRUNDY}"),
                    "Formula.truth.cast (by simp)",
                    run,
                )
            }
            Piece::AtLeast(value) if value > next => {
                self.never(piece, &format!("{value} ≤ {GRUNDY}"))?
            }
            Piece::GrundyIs(value) if value >= next => {
                self.never(piece, &format!("{GRUNDY} = {value}"))?
            }
            Piece::AtLeast(value) => self.above(value - 1)?,
            Piece::GrundyIs(value) => {
                let run = self.using(&[Piece::AtLeast(value), Piece::AtLeast(value + 1)])?;
                let between = format!("{value} ≤ {GRUNDY} ∧ ¬ {} ≤ {GRUNDY}", value + 1);
                let body = format!(
                    "(by formula{{list}} : Formula ν fun x => {between}).cast fun _ => by omega"
                );
                self.formula(piece, &format!("{GRUNDY} = {value}"), &body, run)
            }
            Piece::GrundyUpTo(most) => {
                let value = format!("min (grundy (x 1) (x 2)) {most}");
                self.by_thresholds(piece, &value, "(x 2)", most, "")?
            }
            Piece::GrundyAtLimit(limit) => {
                self.using(&[Piece::IsGrundy])?;
                let bound = format!("have := isGrundy.le_limit (x 1) {limit}; ");
                self.by_thresholds(
                    piece,
                    &format!("grundy (x 1) {limit}"),
                    &limit.to_string(),
                    limit,
                    &bound,
                )?
            }
            Piece::Grundy => self.by_thresholds(
                piece,
                "grundy (x 1) (x 2)",
                "(x 2)",
                next - 1,
                "have := grundy_lt (x 1) (x 2); ",
            )?,
            Piece::Defined(_) => unreachable!("it is declared as it is defined"),
            Piece::AllValues => {
                let run = self.test("grundy_lt", &[Piece::AtLeast(next)], 0)?;
                self.say(
                    &format!("theorem grundy_lt : ∀ n q, grundy n q < {next} := by {{tactic}}"),
                    &run,
                );
                run.compiled
            }
        })
    }

    fn plainly(&mut self, declaration: &str) -> Result<BTreeSet<String>> {
        let run = self.using(&[])?;
        self.say(declaration, &run);
        Ok(run.compiled)
    }

    fn remoteness(&mut self) -> Result<BTreeSet<String>> {
        let mut run = self.induction("remoteness", Lemma::Remoteness, &[Piece::Wins])?;
        self.say(
            "def leavesFormula : Formula ν fun x => rules.Leaves Wins (remotenessGuess.Triples ν) (x 0) (x 1) (x 2) := by\n  \
             unfold Games.Rules.Leaves\n  tabulate{list}",
            &run,
        );
        run.tactic = run.tactic.replace(']', ", leavesFormula]");
        self.say(
            "theorem remoteness_iff : ∀ n q r, remotenessGuess.Triples ν n q r ↔ r = remoteness n q :=\n  \
             rules.best_play (Wins := Wins) (good := goodTakes) (fun n q => by rw [remoteness]; simp)\n    \
             (by grind [goodTakes, takes]) (by {tactic})",
            &run,
        );
        let body = "(by formula : Formula ν fun x => remotenessGuess.Triples ν (x 1) (x 2) (x 0)).cast fun _ => remoteness_iff ..";
        Ok(self.formula(Piece::Remoteness, "x 0 = remoteness (x 1) (x 2)", body, run))
    }

    /// The states with a Grundy value above this one.
    fn above(&mut self, value: GrundyValue) -> Result<BTreeSet<String>> {
        let (stem, next) = (format!("grundy{value}"), value + 1);
        let run = self.induction(
            &stem,
            Lemma::Grundy(value),
            &[Piece::IsGrundy, Piece::AtLeast(value)],
        )?;
        let step = if guesses_moves(self.chapter.lemmas.game()) {
            "last"
        } else {
            "any"
        };
        self.say(&format!(
            "theorem {stem}_iff : ∀ n q, {value} ≤ grundy n q ∧ {stem}Guess.Pairs ν n q ↔ {next} ≤ grundy n q :=\n  \
             isGrundy.by_{step}_take (by {{tactic}})"
        ), &run);
        let body = format!("Formula.cast (by tabulate{{list}}) fun x => {stem}_iff (x 0) (x 1)");
        Ok(self.formula(
            Piece::AtLeast(next),
            &format!("{next} ≤ {GRUNDY}"),
            &body,
            run,
        ))
    }

    /// A formula about a value that no state has.
    fn never(&mut self, piece: Piece, meaning: &str) -> Result<BTreeSet<String>> {
        let run = self.using(&[Piece::AllValues])?;
        let body = "Formula.falsehood.cast fun x => by have := grundy_lt (x 0) (x 1); simp only [false_iff]; omega";
        Ok(self.formula(piece, meaning, body, run))
    }

    /// `value` is at most `most`, by `bound`, and reaches each number up to that when the Grundy value does.
    fn by_thresholds(
        &mut self,
        piece: Piece,
        value: &str,
        limit: &str,
        most: GrundyValue,
        bound: &str,
    ) -> Result<BTreeSet<String>> {
        let thresholds = (1..=most).map(Piece::AtLeast);
        let run = self.using(&Vec::from_iter(
            thresholds.chain((piece == Piece::Grundy).then_some(Piece::AllValues)),
        ))?;
        let each = (1..=most).map(|it| format!(" ∧ ({it} ≤ x 0 ↔ {it} ≤ grundy (x 1) {limit})"));
        let body = format!(
            "(by tabulate{{list}} : Formula ν fun x => x 0 ≤ {most}{}).cast fun x => by\n    {bound}grind (splits := 100)",
            joined(each, "")
        );
        Ok(self.formula(piece, &format!("x 0 = {value}"), &body, run))
    }
}
