//! What reports say of an export.

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use crate::prove::{Checker, Prover, WrittenClaim};
use crate::support::text::{counted, listed};

#[derive(Clone, Debug, Serialize)]
pub(super) struct Exported {
    prover: Prover,
    folder: String,
    claims: Vec<ExportedClaim>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct ExportedClaim {
    /// That which a file of claims gives it.
    name: Option<String>,
    /// It has just one of these two.
    checked_by: Option<Checker>,
    left_out: Option<String>,
    /// What fibnim has evaluated, and the prover does not check.
    on_trust: Vec<String>,
}

impl ExportedClaim {
    pub fn checked(claim: WrittenClaim) -> Self {
        Self {
            name: claim.name,
            checked_by: Some(claim.checker),
            left_out: None,
            on_trust: claim.on_trust,
        }
    }

    pub fn left_out(name: Option<&str>, why: String) -> Self {
        Self {
            name: name.map(String::from),
            checked_by: None,
            left_out: Some(why),
            on_trust: Vec::new(),
        }
    }

    /// A sentence on why it is left out, if it is.
    pub fn omission(&self) -> Option<String> {
        let (name, why) = (self.name.as_ref()?, self.left_out.as_ref()?);
        Some(format!("{name} is left out: {why}."))
    }
}

impl Exported {
    pub fn new(prover: Prover, folder: PathBuf, claims: Vec<ExportedClaim>) -> Self {
        Self {
            prover,
            folder: folder.display().to_string(),
            claims,
        }
    }
}

impl fmt::Display for Exported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            prover,
            folder,
            claims,
        } = self;
        let by = |checker| {
            claims
                .iter()
                .filter(move |it| it.checked_by == Some(checker))
        };
        let written = claims.iter().filter(|it| it.checked_by.is_some()).count() as u64;
        let what = match claims[0].name {
            Some(_) => format!("{} for", counted(written, "claim")),
            None => "it for".into(),
        };
        write!(
            f,
            "Wrote {what} {prover:?} to {folder}. {prover:?} has not been run: README.md there says how."
        )?;
        let compiled = listed(by(Checker::Compiler).filter_map(|it| it.name.as_ref()));
        match by(Checker::Compiler).count() {
            _ if *prover == Prover::Walnut => Ok(()),
            0 => write!(f, "\n  The build trusts Lean's kernel alone."),
            _ if compiled.is_empty() => write!(
                f,
                "\n  The build trusts Lean's compiler too, since this is too large for its kernel."
            ),
            _ => write!(
                f,
                "\n  The build trusts Lean's kernel, and its compiler too for {compiled}."
            ),
        }?;
        for claim in claims {
            let place = claim
                .name
                .as_ref()
                .map(|it| format!("In {it}, "))
                .unwrap_or_default();
            for fact in &claim.on_trust {
                write!(
                    f,
                    "\n  {place}{prover:?} will take this on fibnim's word: {fact}."
                )?;
            }
        }
        claims
            .iter()
            .filter_map(ExportedClaim::omission)
            .try_for_each(|it| write!(f, "\n  {it}"))
    }
}
