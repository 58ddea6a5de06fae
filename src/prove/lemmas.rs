//! The lemmas about a game that are in hand, and which others may be asked for.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::digits::{Demand, Terms};
use super::induction::{Basis, N, Q, Rules};
use super::{Lemma, shipped};
use crate::automata::{Automaton, Logic, Numeration};
use crate::game::{Game, MemoryState, Opening, Rule};
use crate::search::GrundyValue;
use crate::search::remembering::{Measure, RememberingTable};
use crate::{Control, Error, Result};

/// A lemma that has passed its induction.
#[derive(Debug)]
pub(crate) struct Proved {
    pub automaton: Automaton,
    /// For a Grundy value, the guess that its induction is about.
    pub moves_to_it: Option<Automaton>,
    /// For a Grundy value, the states with a larger one. For two piles, their least take.
    pub(super) derived: Option<Automaton>,
    /// The most states of any automaton in its induction.
    pub largest: usize,
    pub was_learned: bool,
    pub elapsed: Duration,
}

/// How much is done anew.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// A lemma that this process has proved before is taken as it is.
    Remember,
    Prove,
    /// Even a lemma that ships with the program is guessed from search, and with no budget.
    Learn,
}

/// The lemmas about one game that have been proved so far.
#[derive(Debug)]
pub(crate) struct Lemmas {
    game: Game,
    /// The game's own, which no lemma depends on.
    pub(super) opening: Option<Opening>,
    pub(super) terms: Terms,
    /// Why no lemma is sought, if none is.
    pub(super) refusal: Option<String>,
    /// The game or a claim may settle it, and otherwise the first lemma does.
    pub(super) digits: OnceLock<Demand>,
    pub(super) effort: Effort,
    pub(super) rules: Option<Arc<Rules>>,
    pub(super) proved: BTreeMap<Lemma, Arc<Proved>>,
}

impl Lemmas {
    /// The Grundy values up to this are classified within a second, in every familiar game.
    pub const QUICK_VALUE: GrundyValue = shipped::HIGHEST_VALUE;
    const HIGHEST_LEARNED: GrundyValue = 20;

    /// It has not looked at the game.
    pub(super) fn blank(game: &Game, effort: Effort) -> Self {
        Self {
            game: game.without_opening(),
            opening: game.own_opening().cloned(),
            terms: Terms::Unknown,
            refusal: None,
            digits: OnceLock::new(),
            effort,
            rules: None,
            proved: BTreeMap::new(),
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether the lemmas are known to exist, and what they cost. They are then sought with no budget.
    pub fn is_familiar(&self) -> bool {
        let is = |[above, below]: [u64; 2]| {
            Rule::linear(above, below, 0).is_ok_and(|it| it == *self.game.rule())
        };
        !self.game.has_memory() && [[2, 1], [1, 1], [3, 2]].into_iter().any(is)
    }

    /// That of the lemmas. One must be proved, unless the game settles it.
    pub fn numeration(&self) -> Numeration {
        self.digits.get().expect("a lemma settles it").numeration
    }

    /// Why no lemma is sought, if none is.
    pub fn are_sought(&self) -> Result<(), String> {
        self.refusal.clone().map_or(Ok(()), Err)
    }

    /// Seeks none, for this reason or an earlier one.
    pub fn forgo(&mut self, why: &str) {
        self.refusal.get_or_insert_with(|| why.into());
    }

    /// The largest Grundy value that is classified on demand, or why none is.
    pub fn highest_value(&self) -> Result<GrundyValue, String> {
        self.are_sought()?;
        match self.game == Game::default() {
            _ if self.game.is_misere() => Err("Grundy values describe normal play only".into()),
            true => Ok(shipped::HIGHEST_VALUE),
            false => Ok(Self::HIGHEST_LEARNED),
        }
    }

    /// False if it is plain that some Grundy value is above those that are classified.
    pub(super) fn may_classify_every_value(&self) -> bool {
        let is_high = || {
            let mut table = RememberingTable::new(&self.game, Measure::Grundy)?;
            table.most_steps = 50_000_000;
            let (pile, memory) = (100, 100);
            let value = table.value(MemoryState { pile, memory }, &Control::default());
            value.map(|it| it > Self::HIGHEST_LEARNED)
        };
        // Under a lawful rule a large pile has a move to every small one, with no limit.
        self.terms == Terms::Unknown && !is_high().unwrap_or(false)
    }

    /// Why the game has no lemma for two piles, if it has none.
    pub fn knows_two_piles(&self) -> Result<(), String> {
        let why = || "two piles have a lemma only under the rule 2k, in normal play".into();
        (self.game == Game::default()).then_some(()).ok_or_else(why)
    }

    /// The (a, b, t) in which t is the least take of two piles. Their lemma must be proved.
    pub(super) fn shared_least_takes(&self) -> &Automaton {
        self.proved[&Lemma::TwoPiles]
            .derived
            .as_ref()
            .expect("it comes with the lemma")
    }

    pub fn all(&self) -> impl Iterator<Item = (Lemma, &Proved)> {
        self.proved
            .iter()
            .map(|(&lemma, proved)| (lemma, &**proved))
    }

    /// The names of those that are proved, with the Grundy values as one span.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let is_last = |lemma: &&Lemma| {
            !self
                .proved
                .keys()
                .any(|it| matches!(it, Lemma::Grundy(_)) && it.rests_on() == Some(**lemma))
        };
        self.proved.keys().filter(is_last).map(|lemma| match lemma {
            Lemma::Grundy(1..) => format!("{} to {lemma}", Lemma::Grundy(0)),
            _ => lemma.to_string(),
        })
    }

    pub fn get(&self, lemma: Lemma) -> Option<&Automaton> {
        match (self.proved.get(&lemma), lemma) {
            (Some(proved), _) => Some(&proved.automaton),
            (None, Lemma::Grundy(_)) => self.above_classified().filter(|it| it.is_empty()),
            (None, _) => None,
        }
    }

    /// The states whose Grundy value is not classified yet, if any value is.
    fn above_classified(&self) -> Option<&Automaton> {
        let (_, last) = self.proved.range(Lemma::Grundy(0)..).next_back()?;
        last.derived.as_ref()
    }

    /// The first Grundy value whose lemma is not proved.
    pub(super) fn next_value(&self) -> GrundyValue {
        self.proved.range(Lemma::Grundy(0)..).count() as GrundyValue
    }

    /// The one before that, if no state has a larger one.
    pub(super) fn largest_value(&self) -> Result<GrundyValue> {
        let is_all = self.above_classified().is_some_and(Automaton::is_empty);
        let why = "it needs every Grundy value, and some state has one above those with a lemma";
        (is_all.then(|| self.next_value() - 1)).ok_or_else(|| Error::Limit(why.into()))
    }

    /// The automaton of a lemma that is known to be proved.
    pub(super) fn proved(&self, lemma: Lemma) -> &Automaton {
        self.get(lemma).expect("a lemma is proved before its use")
    }

    /// The states with at least this Grundy value. The value below it must be classified.
    pub(super) fn at_least(&self, value: GrundyValue, logic: &Logic) -> Result<Cow<'_, Automaton>> {
        let Some(below) = value.checked_sub(1).map(Lemma::Grundy) else {
            return logic.all_on(&[N, Q]).map(Cow::Owned);
        };
        let above = self.proved.get(&below).and_then(|it| it.derived.as_ref());
        // A value past the last that any state has needs no lemma of its own.
        Ok(Cow::Borrowed(above.unwrap_or_else(|| self.proved(below))))
    }

    /// What the equation of `lemma` rests on. The lemmas before it must be proved.
    pub(super) fn basis(
        &self,
        lemma: Lemma,
        guess: &Automaton,
        logic: &Logic,
    ) -> Result<Basis<'_>> {
        let value = if let Lemma::Grundy(value) = lemma {
            value
        } else {
            0
        };
        let at_least = self.at_least(value, logic)?;
        let states = match lemma {
            Lemma::LeastTake | Lemma::Remoteness => Cow::Borrowed(self.proved(Lemma::Wins)),
            // A state has this value if it has no lower one, and no move to this one.
            Lemma::Grundy(_) => Cow::Owned(logic.and_not(&at_least, guess)?),
            Lemma::Wins | Lemma::TwoPiles => at_least.clone(),
        };
        Ok(Basis { states, at_least })
    }
}
