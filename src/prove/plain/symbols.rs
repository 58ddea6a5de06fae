//! The functions and relations that formulas use.

use super::formula::{Cut, Formula, Function, Relation, Term};
use crate::prove::{Lemma, Lemmas};
use crate::{Error, Result};

#[derive(Clone, PartialEq)]
pub(crate) enum Symbol {
    Function(Function),
    Relation(Relation),
}

/// Each is listed once, and after all that its definition uses.
#[derive(Clone, Default)]
pub(crate) struct Symbols(pub Vec<Symbol>);

impl Symbols {
    pub fn of<'a>(formulas: impl IntoIterator<Item = &'a Formula>) -> Self {
        let mut symbols = Self::default();
        formulas.into_iter().for_each(|it| symbols.add(it));
        symbols
    }

    pub fn add(&mut self, formula: &Formula) {
        match formula {
            Formula::Constant(_) => {}
            Formula::Holds(relation, arguments) => {
                self.add_call(Symbol::Relation(relation.clone()), arguments);
            }
            Formula::Not(body) | Formula::Quantified(_, _, body) => self.add(body),
            Formula::Logic(_, sides) => sides.iter().for_each(|it| self.add(it)),
        }
    }

    fn add_term(&mut self, term: &Term) {
        if let Term::Apply(function, arguments) = term {
            self.add_call(Symbol::Function(function.clone()), arguments);
        }
    }

    fn add_call(&mut self, symbol: Symbol, arguments: &[Term]) {
        arguments.iter().for_each(|it| self.add_term(it));
        if self.0.contains(&symbol) {
            return;
        }
        match &symbol {
            Symbol::Function(Function::Count(counting, _)) => self.add(&counting.condition),
            Symbol::Function(Function::Defined(definition)) => self.add_term(&definition.body),
            Symbol::Relation(Relation::Defined(definition)) => self.add(&definition.body),
            _ => {}
        }
        self.0.push(symbol);
    }
}

impl Symbol {
    /// Refuses one that has no automaton, once its lemmas are proved.
    pub fn require_automaton(&self, lemmas: &Lemmas) -> Result<()> {
        match self {
            Self::Function(Function::Grundy(Cut::ByGame)) => lemmas.largest_value().map(drop),
            Self::Function(Function::Count(_, None)) => Err(Error::Inapplicable(
                "its plain form needs the whole of a count, which no automaton holds".into(),
            )),
            _ => Ok(()),
        }
    }

    /// The last lemma that it needs.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn lemma(&self, lemmas: &Lemmas) -> Option<Lemma> {
        use {Function::*, Relation::*};
        match self {
            Self::Function(function) => match function {
                Remoteness => Some(Lemma::Remoteness),
                Grundy(Cut::At(most) | Cut::ByLimit(most)) => {
                    Some(Lemma::Grundy(most.saturating_sub(1)))
                }
                Grundy(Cut::ByGame) => Some(Lemma::Grundy(lemmas.highest_value().unwrap_or(0))),
                Add | Subtract | Excess | Times(_) | Quotient(_) | Remainder(_) | Min | Max => None,
                Xor | FloorPhi | Count(..) | Function::Defined(_) => None,
            },
            Self::Relation(relation) => match relation {
                Wins => Some(Lemma::Wins),
                LeastTake => Some(Lemma::LeastTake),
                SharedWins | SharedLeastTake => Some(Lemma::TwoPiles),
                GrundyIs(value) => Some(Lemma::Grundy(*value)),
                GrundyAtLeast(value) => Some(Lemma::Grundy(value.saturating_sub(1))),
                Compare(_) | IsFibonacci | Part(_) | HasPart | Relation::Defined(_) => None,
            },
        }
    }
}
