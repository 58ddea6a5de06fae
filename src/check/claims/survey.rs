//! The verdict on a whole catalogue: does each claim fare as it should?

use std::fmt;

use serde::Serialize;

use super::exported::Exported;
use super::known::Status;
use super::{KnownClaim, Proof, Refutation};
use crate::check::domain::Domain;
use crate::check::findings::Subject;
use crate::check::{Counterexample, Coverage, Report, Verdict};
use crate::expr::Vocabulary;
use crate::support::text::{joined, listed};

/// How every claim of a catalogue fared. It prints as the plain-words report, and serialises as the
/// command's JSON.
#[derive(Debug, Serialize)]
pub struct CatalogueReport {
    verdict: Verdict,
    counterexample: Option<Counterexample>,
    /// That of checks. A proof has no last pile.
    #[serde(flatten)]
    coverage: Option<Coverage>,
    #[serde(flatten)]
    definitions: Vocabulary,
    claims: Vec<Tried>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) exports: Vec<Exported>,
}

#[derive(Debug, Serialize)]
pub(super) struct Tried {
    name: String,
    source: Option<String>,
    status: Option<&'static str>,
    expected: Verdict,
    /// If so it is inconclusive, and its one note says why.
    #[serde(rename = "refused", skip_serializing_if = "std::ops::Not::not")]
    is_refused: bool,
    #[serde(flatten)]
    fate: Fate,
    /// The claim and its game.
    #[serde(skip)]
    statement: String,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub(super) enum Fate {
    Checked(Report),
    Decided(Proof),
}

impl Tried {
    pub fn new(known: &KnownClaim, fate: Fate, is_refused: bool) -> Self {
        Self {
            name: known.name.clone(),
            source: known.source.clone(),
            status: known.status.map(Status::name),
            expected: match (known.expected(), &fate) {
                (Verdict::Holds, Fate::Decided(_)) => Verdict::Proved,
                (expected, _) => expected,
            },
            is_refused,
            fate,
            statement: format!("{}  ({})", known.claim.text(), known.game),
        }
    }

    fn verdict(&self) -> Verdict {
        match &self.fate {
            Fate::Checked(report) => report.verdict(),
            Fate::Decided(proof) => proof.verdict(),
        }
    }

    fn counterexample(&self) -> Option<Counterexample> {
        match &self.fate {
            Fate::Checked(report) => report.counterexample().cloned(),
            Fate::Decided(proof) => proof.counterexample().map(Refutation::to_counterexample),
        }
    }

    fn coverage(&self) -> Option<Coverage> {
        match &self.fate {
            Fate::Checked(report) => Some(report.coverage()),
            Fate::Decided(_) => None,
        }
    }

    fn domain(&self) -> &Domain {
        match &self.fate {
            Fate::Checked(Report {
                subject: Some(Subject::Claim { domain, .. }),
                ..
            }) => domain,
            Fate::Checked(_) => unreachable!("it is the report on a claim"),
            Fate::Decided(proof) => &proof.domain,
        }
    }

    fn is_as_expected(&self) -> bool {
        self.verdict() == self.expected
    }

    /// The verdict, and whether it is a surprise.
    fn result(&self) -> String {
        let domain = self.domain();
        let result = match (self.counterexample(), self.verdict(), domain.last) {
            (Some(found), ..) => format!("fails at {found}"),
            (_, Verdict::Inconclusive, _) if self.is_refused => return "REFUSED".into(),
            (_, Verdict::Inconclusive, _) => return "INCONCLUSIVE".into(),
            (_, _, Some(last)) if !domain.space.is_free() => {
                format!("holds for piles {} to {last}", domain.first)
            }
            (_, verdict, _) => format!("{verdict} for {}", domain.in_words()),
        };
        let surprise = match self.verdict() {
            _ if self.is_as_expected() => "as expected",
            Verdict::Holds => "BUT IS MARKED FALSE, SO MAY FAIL OUTSIDE THAT RANGE",
            Verdict::Proved => "BUT IS MARKED FALSE",
            _ => "NOT AS EXPECTED",
        };
        format!("{result}, {surprise}")
    }
}

impl fmt::Display for Tried {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}\n  {}", self.name, self.result(), self.statement)?;
        let (verb, notes, lemmas) = match &self.fate {
            Fate::Checked(report) => ("tried", report.notes(), None),
            Fate::Decided(proof) => {
                let lemmas = proof.numeration.map(|it| (&proof.lemma_names, it));
                ("asked", proof.notes(), lemmas.filter(|it| !it.0.is_empty()))
            }
        };
        match lemmas {
            _ if self.is_refused => Ok(()),
            None => writeln!(f, "  {verb} for {}", self.domain()),
            Some((names, digits)) => {
                writeln!(
                    f,
                    "  {verb} for {}; lemmas: {names}, in {digits}",
                    self.domain()
                )
            }
        }?;
        // What the file says must not pass for a verdict.
        let status = self.status.map(|status| format!("marked {status}"));
        let about = joined(status.iter().chain(&self.source), "; ");
        if !about.is_empty() {
            writeln!(f, "  {about}")?;
        }
        let found = self.counterexample();
        let evidence = found.iter().flat_map(Counterexample::evidence);
        evidence
            .chain(notes)
            .try_for_each(|line| writeln!(f, "    {line}"))
    }
}

impl CatalogueReport {
    pub(super) fn new(definitions: Vocabulary, claims: Vec<Tried>) -> Self {
        let surprises = || claims.iter().filter(|tried| !tried.is_as_expected());
        let counterexamples = surprises().filter_map(Tried::counterexample);
        let counterexample = counterexamples.min_by_key(Counterexample::values);
        let coverage = claims
            .iter()
            .filter_map(Tried::coverage)
            .reduce(Coverage::most);
        Self {
            verdict: match counterexample {
                Some(_) => Verdict::Fails,
                // A false claim that holds in a short range is no counterexample to anything.
                None if surprises().count() > 0 => Verdict::Inconclusive,
                None if coverage.is_some() => Verdict::Holds,
                None => Verdict::Proved,
            },
            counterexample,
            coverage,
            definitions,
            claims,
            exports: Vec::new(),
        }
    }

    /// `Holds`, or after proofs `Proved`, if every claim got the verdict that was expected of it.
    /// `Fails` if one has a counterexample and is not marked false, and otherwise `Inconclusive`.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The name and the verdict of each claim, in their order.
    pub fn verdicts(&self) -> impl Iterator<Item = (&str, Verdict)> {
        self.claims.iter().map(|it| (&*it.name, it.verdict()))
    }
}

impl fmt::Display for CatalogueReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let preamble = self.definitions.preamble().to_string();
        if !preamble.is_empty() {
            writeln!(f, "{preamble}")?;
        }
        (self.claims.iter()).try_for_each(|tried| writeln!(f, "{tried}"))?;
        (self.exports.iter()).try_for_each(|it| writeln!(f, "{it}\n"))?;
        let expected = self.claims.iter().filter(|tried| tried.is_as_expected());
        let (expected, all) = (expected.count(), self.claims.len());
        write!(f, "{expected} of {all} verdicts are the expected ones.")?;
        let open = self.verdicts().filter(|it| it.1 == Verdict::Inconclusive);
        match listed(open.map(|(name, _)| name)).as_str() {
            "" => Ok(()),
            names => write!(f, " Left open: {names}."),
        }
    }
}
