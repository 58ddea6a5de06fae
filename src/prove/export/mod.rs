//! Claims, with the lemmas that they rest on, as files that another prover checks.

mod dossier;
#[deny(clippy::wildcard_enum_match_arm)]
mod lean;
mod names;
mod readme;
mod walnut;

pub(crate) use dossier::{Checker, Dossier, Entry, Written, WrittenClaim};
pub(crate) use walnut::lemma_files;

use super::plain::Prover;
use crate::{Control, Result};

impl Dossier {
    /// Refuses a claim that `prover` cannot be given for the sake of its game.
    pub fn require_game(prover: Prover, lemmas: &super::Lemmas) -> Result<()> {
        match prover {
            Prover::Lean => {
                lean::reply_of(&super::plain::PlainGame::new(lemmas)?, lemmas).map(drop)
            }
            Prover::Walnut => Ok(()),
        }
    }

    pub fn write(&self, control: &Control) -> Result<Written> {
        match self.prover {
            Prover::Lean => lean::project(self, control),
            Prover::Walnut => walnut::folder(self, control),
        }
    }
}
