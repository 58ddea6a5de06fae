//! Many claims in one run: those of a user's file, or the known ones.

use std::io::Read;
use std::path::Path;

use super::export::{Export, Exporter, Subject};
use super::survey::{CatalogueReport, Fate, Tried};
use super::{KnownClaim, file};
use crate::check::findings::{Coverage, Finding};
use crate::expr::Vocabulary;
use crate::formula::{Ending, Space, Walk};
use crate::{Control, Error, Natural, Result};

/// The definitions and the named claims of a file.
///
/// ```
/// use fibnim::Control;
/// use fibnim::check::{Catalogue, Verdict};
///
/// let file = r#"
///     let = ["lost(x) = not wins(x)"]
///
///     [[entry]]
///     name = "openings"
///     claim = "lost(n) <=> is_fib(n)"
/// "#;
/// let catalogue = Catalogue::read(file.as_bytes(), "paper.toml".as_ref())?;
/// assert_eq!(catalogue.prove(None, &Control::default())?.verdict(), Verdict::Proved);
/// # Ok::<(), fibnim::Error>(())
/// ```
#[derive(Debug)]
pub struct Catalogue {
    definitions: Vocabulary,
    claims: Vec<KnownClaim>,
}

impl Catalogue {
    /// Reads the TOML in `source`, and refuses the first thing in it that makes no sense, with its
    /// line. `name` is for messages.
    pub fn read(source: impl Read, name: &Path) -> Result<Self> {
        let (definitions, claims) = file::read(source, name)?;
        Ok(Self {
            definitions,
            claims,
        })
    }

    /// The built-in one.
    pub fn known() -> Result<Self> {
        Self::read(&include_bytes!("known.toml")[..], "known.toml".as_ref())
    }

    /// Its claims, in their order.
    pub fn claims(&self) -> &[KnownClaim] {
        &self.claims
    }

    /// Checks each claim on its own range. `to` replaces the end of that, and `from` the start,
    /// though never by less than a claim's own.
    ///
    /// A claim that is refused is inconclusive, and the others go on.
    pub fn check(
        &self,
        from: Option<u64>,
        to: Option<u64>,
        control: &Control,
    ) -> Result<CatalogueReport> {
        if let (Some(from), Some(to)) = (from, to) {
            Walk::new(from..=to, Space::Piles, Ending::UnlessRefuted)?;
        }
        self.try_each(|known| {
            let (claim, first) = (&known.claim, known.first(from.map(Into::into)));
            let start = first.to_u64().unwrap_or(u64::MAX);
            let last = to.unwrap_or(known.to().max(start));
            let (report, is_refused) =
                or_refusal(claim.check(&known.game, start..=last, control), |why| {
                    let finding = Finding::inconclusive(Coverage::default(), [why]);
                    let provable = claim.is_provable_within(&known.game, control);
                    claim.report(
                        &known.game,
                        claim.domain(first, Some(last)),
                        provable,
                        finding,
                    )
                })?;
            Ok(Tried::new(known, Fate::Checked(report), is_refused))
        })
    }

    /// Decides each claim, with `from` as in [`Self::check`]. No lemma is proved twice.
    ///
    /// A claim that automata cannot take is inconclusive, and the others go on.
    pub fn prove(&self, from: Option<Natural>, control: &Control) -> Result<CatalogueReport> {
        self.prove_and_export(from, &Export::default(), control)
    }

    /// The same, and the proofs and failures are written into the folders of `export`. The report
    /// names each claim that is left out, with the reason. It is an error if all are.
    pub fn prove_and_export(
        &self,
        from: Option<Natural>,
        export: &Export,
        control: &Control,
    ) -> Result<CatalogueReport> {
        let mut exporter = Exporter::new(export, control)?;
        let mut report = self.try_each(|known| {
            let (claim, first) = (&known.claim, &known.first(from.clone()));
            let (proof, is_refused) =
                or_refusal(claim.prove(&known.game, first, control), |why| {
                    let mut proof = claim.undecided(&known.game, first);
                    proof.notes.push(why);
                    proof
                })?;
            exporter.add_if_possible(&Subject::of(known, first), &proof)?;
            Ok(Tried::new(known, Fate::Decided(proof), is_refused))
        })?;
        report.exports = exporter.write()?;
        Ok(report)
    }

    fn try_each(
        &self,
        attempt: impl FnMut(&KnownClaim) -> Result<Tried>,
    ) -> Result<CatalogueReport> {
        let claims = self.claims.iter().map(attempt).collect::<Result<_>>()?;
        Ok(CatalogueReport::new(self.definitions.clone(), claims))
    }
}

/// The `result`, or what stands in for it after a refusal; and whether there was one.
fn or_refusal<T>(result: Result<T>, stand_in: impl FnOnce(String) -> T) -> Result<(T, bool)> {
    match result {
        Ok(result) => Ok((result, false)),
        Err(Error::Interrupted) => Err(Error::Interrupted),
        Err(why) => Ok((stand_in(why.to_string()), true)),
    }
}

/// The claims of the built-in catalogue.
pub fn known_claims() -> Result<Vec<KnownClaim>> {
    Ok(Catalogue::known()?.claims)
}

/// Tries every known claim, from pile 1 to its own last pile unless `from` or `to` says otherwise.
pub fn check_known(
    from: Option<u64>,
    to: Option<u64>,
    control: &Control,
) -> Result<CatalogueReport> {
    Catalogue::known()?.check(from, to, control)
}
