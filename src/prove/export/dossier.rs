//! What is exported: claims with their verdicts, in one chapter for each game and numeration.

use serde::Serialize;

use crate::automata::{Logic, Numeration};
use crate::game::Game;
use crate::prove::digits::Demand;
use crate::prove::plain::{
    Cut, Definitions, Formula, Function, PlainClaim, PlainGame, Prover, Relation, Symbol, Symbols,
    Term,
};
use crate::prove::{Effort, Instance, Lemmas};
use crate::support::folder::NewFile;
use crate::{Control, Result};

pub(crate) struct Dossier {
    pub prover: Prover,
    pub(super) chapters: Vec<Chapter>,
    /// A sentence on each claim that was left out.
    pub left_out: Vec<String>,
}

pub(crate) struct Chapter {
    pub(super) game: Game,
    pub(super) numeration: Numeration,
    /// Just those that its entries need.
    pub(super) lemmas: Lemmas,
    pub definitions: Definitions,
    pub(super) entries: Vec<Entry>,
}

/// A claim that is proved, or fails.
pub(crate) struct Entry {
    /// That which a file of claims gives it.
    pub name: Option<String>,
    pub text: String,
    pub source: Option<String>,
    pub claim: PlainClaim,
    pub counterexample: Option<Instance>,
}

/// What checks a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Checker {
    /// Lean's kernel alone.
    Kernel,
    /// The kernel, and for its larger tests, code from Lean's compiler.
    Compiler,
    Walnut,
}

/// The files of an export.
pub(crate) struct Written {
    pub files: Vec<NewFile>,
    pub claims: Vec<WrittenClaim>,
}

pub(crate) struct WrittenClaim {
    pub name: Option<String>,
    /// What the prover calls it.
    pub(super) label: String,
    pub checker: Checker,
    /// What fibnim has evaluated, and the prover does not check.
    pub on_trust: Vec<String>,
}

impl Dossier {
    pub fn new(prover: Prover) -> Self {
        let (chapters, left_out) = (Vec::new(), Vec::new());
        Self {
            prover,
            chapters,
            left_out,
        }
    }

    pub fn chapter(&mut self, game: &Game, numeration: Numeration) -> &mut Chapter {
        let is_it = |it: &Chapter| it.game == *game && it.numeration == numeration;
        let place = self.chapters.iter().position(is_it).unwrap_or_else(|| {
            let (lemmas, by) = (Lemmas::new(game, Effort::Remember), "the claim".into());
            lemmas.digits.get_or_init(|| Demand { numeration, by });
            self.chapters.push(Chapter {
                game: game.clone(),
                numeration,
                lemmas,
                definitions: Definitions::default(),
                entries: Vec::new(),
            });
            self.chapters.len() - 1
        });
        &mut self.chapters[place]
    }

    /// Those with a claim.
    pub(super) fn chapters(&self) -> Vec<&Chapter> {
        self.chapters
            .iter()
            .filter(|it| !it.entries.is_empty())
            .collect()
    }

    pub fn is_empty(&self) -> bool {
        self.chapters().is_empty()
    }
}

impl Chapter {
    /// Proves the lemmas that `entry` needs, and takes it in.
    pub fn add(&mut self, entry: Entry, control: &Control) -> Result<()> {
        entry.claim.prepare(&mut self.lemmas, control)?;
        self.entries.push(entry);
        Ok(())
    }

    pub(super) fn logic<'a>(&self, control: &'a Control) -> Logic<'a> {
        Logic::new(self.numeration, control)
    }

    pub(super) fn symbols(&self) -> Symbols {
        Symbols::of(
            self.entries
                .iter()
                .flat_map(|it| [&it.claim.holds, &it.claim.has_value]),
        )
    }

    pub(super) fn asks_about_game(&self) -> bool {
        self.lemmas.all().next().is_some()
    }

    /// Its game, if a claim asks about it.
    pub(super) fn plain_game(&self) -> Result<Option<PlainGame>> {
        let is_asked = self.asks_about_game();
        is_asked.then(|| PlainGame::new(&self.lemmas)).transpose()
    }

    /// Whether `symbol` needs to know that no state has a Grundy value past those with lemmas.
    pub(super) fn needs_all_values(&self, symbol: &Symbol) -> bool {
        let next = self.lemmas.next_value();
        match symbol {
            Symbol::Function(Function::Grundy(Cut::ByGame)) => true,
            Symbol::Relation(Relation::GrundyIs(value)) => *value >= next,
            Symbol::Relation(Relation::GrundyAtLeast(value))
            | Symbol::Function(Function::Grundy(Cut::At(value) | Cut::ByLimit(value))) => {
                *value > next
            }
            _ => false,
        }
    }
}

impl Entry {
    pub(super) fn written(&self, label: String, checker: Checker) -> WrittenClaim {
        WrittenClaim {
            name: self.name.clone(),
            label,
            checker,
            on_trust: self.claim.on_trust.clone(),
        }
    }

    /// What is asserted of `condition`: that it holds throughout the domain, or at the counterexample.
    /// There its variables are still free.
    fn asserted(&self, condition: Formula) -> Formula {
        let domain = self.claim.domain.clone();
        match self.counterexample {
            Some(_) => domain.and(condition),
            None => domain.implies(condition).for_every(&self.claim.variables),
        }
    }

    /// That the claim holds, or that it fails.
    pub(super) fn verdict(&self) -> Formula {
        let holds = self.claim.holds.clone();
        self.asserted(if self.counterexample.is_some() {
            !holds
        } else {
            holds
        })
    }

    /// That the claim has a value, unless that is plain.
    pub(super) fn has_value(&self) -> Option<Formula> {
        let condition = Some(&self.claim.has_value).filter(|it| **it != Formula::TRUE)?;
        Some(self.asserted(condition.clone()))
    }

    /// Both of those, which is all that the prover is asked.
    pub(super) fn all_asserted(&self) -> Formula {
        self.verdict()
            .and(self.has_value().unwrap_or(Formula::TRUE))
    }

    /// Those of the counterexample, if there is one.
    fn values(&self) -> Vec<Term> {
        let values = self.counterexample.iter().flat_map(|it| &it.values);
        values.map(|it| Term::Number(it.0.clone())).collect()
    }

    /// `assertion` with the values of any counterexample put in, and the arithmetic on them done.
    pub(super) fn closed(&self, assertion: &Formula) -> Formula {
        let values = self.values();
        assertion.with(&self.claim.variables[..values.len()], &values)
    }

    /// `assertion` of variables that have those values.
    pub(super) fn bound(&self, assertion: &Formula) -> Formula {
        let given = self.claim.variables.iter().zip(self.values());
        let given = given.fold(Formula::TRUE, |all, (variable, value)| {
            all.and(Term::from(variable).equals(value))
        });
        given.and(assertion.clone()).for_some(&self.claim.variables)
    }

    /// The claim as it was written, with its verdict.
    pub(super) fn in_words(&self) -> String {
        match &self.counterexample {
            Some(instance) => format!("{} fails at {instance}", self.text),
            None => self.text.clone(),
        }
    }
}
