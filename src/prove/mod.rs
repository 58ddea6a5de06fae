//! Proofs for all piles: lemmas about the game, and claims as automata.
//!
//! A lemma is an automaton that was guessed from search (`guess`), and then proved from the rules of
//! play (`induction`), in whichever digits that succeeds (`proving`). A formula is first read as a
//! `statement`, or refused (`reading`). Then it becomes automata (`translation`), which settle it
//! (`decision`). The formulas that define the game go the same way (`moves`).
//!
//! For a second opinion a claim is also rendered as a `plain` formula, which other provers read (`export`).
//!
//! Digits serve here only to write numbers: no statement of the theory is used.

mod constants;
mod decision;
mod digits;
mod export;
mod guess;
#[deny(clippy::wildcard_enum_match_arm)]
mod induction;
mod lemma;
mod lemmas;
mod lookup;
mod moves;
mod periodic;
mod plain;
mod proving;
mod reading;
mod shipped;
mod statement;
mod summary;
mod teachers;
#[cfg(test)]
mod tests;
mod translation;

pub(crate) use constants::Evaluate;
pub(crate) use decision::{Decision, Instance};
pub(crate) use export::{Checker, Dossier, Entry, WrittenClaim, lemma_files};
pub(crate) use lemma::Lemma;
pub(crate) use lemmas::{Effort, Lemmas};
pub(crate) use lookup::Lacking;
pub use periodic::{Certified, Period, certify_period};
#[cfg(test)]
pub(crate) use plain::Decider;
pub(crate) use plain::{Definitions, PlainClaim, Prover, Setting};
pub(crate) use reading::{read_claim, read_range};
pub(crate) use statement::Provable;
pub use summary::ProvedLemma;
