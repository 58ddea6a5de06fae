//! Proofs that are also written out, for Lean or Walnut to check.

#[cfg(test)]
mod tests;

use std::path::PathBuf;

use super::exported::{Exported, ExportedClaim};
use super::{Claim, KnownClaim, Proof};
use crate::check::Verdict;
use crate::formula::read;
use crate::game::Game;
use crate::oracle::{Purpose, Tables};
use crate::prove::{
    Definitions, Dossier, Effort, Entry, Lemmas, PlainClaim, Provable, Prover, Setting,
};
use crate::support::folder::Draft;
use crate::{Control, Error, Natural, Result};

/// The folders into which a proof is written, for other provers to check. The default has none.
///
/// Nothing in a folder is replaced, and an export that fails writes nothing.
///
/// ```
/// use fibnim::check::{Claim, Export};
/// use fibnim::{Control, game::Game};
///
/// # let temporary = tempfile::tempdir().unwrap();
/// # let folder = temporary.path().join("theorem");
/// let claim: Claim = "wins(n, q) <=> q >= z(n, 1)".parse()?;
/// let export = Export::default().lean(folder.clone());
/// claim.prove_and_export(&Game::default(), &1.into(), &export, &Control::default())?;
/// assert!(folder.join("Statement.lean").exists());
/// # Ok::<(), fibnim::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Export {
    lean: Option<PathBuf>,
    walnut: Option<PathBuf>,
}

impl Export {
    /// With a project in `folder` that `lake build` checks.
    pub fn lean(mut self, folder: impl Into<Option<PathBuf>>) -> Self {
        self.lean = folder.into();
        self
    }

    /// With automata and commands in `folder` that Walnut checks.
    pub fn walnut(mut self, folder: impl Into<Option<PathBuf>>) -> Self {
        self.walnut = folder.into();
        self
    }
}

/// A claim with all that its proof was asked.
pub(super) struct Subject<'a> {
    name: Option<&'a str>,
    source: Option<&'a str>,
    claim: &'a Claim,
    game: &'a Game,
    from: &'a Natural,
}

/// The exports of one run, as they are gathered.
pub(super) struct Exporter<'a> {
    parts: Vec<Part>,
    control: &'a Control,
}

struct Part {
    folder: PathBuf,
    dossier: Dossier,
    left_out: Vec<ExportedClaim>,
}

impl<'a> Exporter<'a> {
    /// A folder that cannot be written is refused now, so that it costs no wait.
    pub fn new(export: &Export, control: &'a Control) -> Result<Self> {
        let asked = [
            (Prover::Lean, &export.lean),
            (Prover::Walnut, &export.walnut),
        ];
        let parts = asked.into_iter().filter_map(|(prover, folder)| {
            Some(Part {
                folder: folder.clone()?,
                dossier: Dossier::new(prover),
                left_out: Vec::new(),
            })
        });
        let exporter = Self {
            parts: parts.collect(),
            control,
        };
        if let [lean, walnut] = &exporter.drafts()?[..]
            && lean.base.join(&lean.rest) == walnut.base.join(&walnut.rest)
        {
            return Err(Error::Input(
                "Lean and Walnut each need a folder of their own".into(),
            ));
        }
        Ok(exporter)
    }

    fn drafts(&self) -> Result<Vec<Draft>> {
        self.parts
            .iter()
            .map(|it| Draft::open(&it.folder))
            .collect()
    }

    /// Refuses a claim that has no plain form for one of the provers.
    fn admit(&self, subject: &Subject) -> Result<()> {
        self.parts.iter().try_for_each(|part| {
            let statement = read(&subject.claim.expression, subject.game, self.control)?.statement;
            subject
                .plain(
                    &statement,
                    part.dossier.prover,
                    &mut Definitions::default(),
                    self.control,
                )
                .map(drop)
        })
    }

    /// Adds the claim to each export that can take it, and notes in the others why not.
    pub fn add_if_possible(&mut self, subject: &Subject, proof: &Proof) -> Result<()> {
        for part in &mut self.parts {
            let why = match proof.verdict() {
                Verdict::Inconclusive => "it has no verdict".into(),
                _ => match subject
                    .try_alone(part.dossier.prover, proof, self.control)
                    .and_then(|()| subject.add_to(&mut part.dossier, proof, self.control))
                {
                    Ok(()) => continue,
                    Err(Error::Interrupted) => return Err(Error::Interrupted),
                    Err(why) => why.to_string(),
                },
            };
            let claim = ExportedClaim::left_out(subject.name, why);
            part.dossier.left_out.extend(claim.omission());
            part.left_out.push(claim);
        }
        Ok(())
    }

    pub fn write(self) -> Result<Vec<Exported>> {
        let mut all = Vec::new();
        for part in &self.parts {
            if part.dossier.is_empty() {
                let (prover, first) = (part.dossier.prover, part.dossier.left_out.first());
                let first = first.map(|it| format!(". {it}")).unwrap_or_default();
                return Err(Error::Inapplicable(format!(
                    "none of the claims can be given to {prover:?}{first}"
                )));
            }
            all.push(part.dossier.write(self.control)?);
        }
        let drafts = self.drafts()?;
        drafts
            .iter()
            .zip(&all)
            .try_for_each(|(draft, written)| draft.fill(&written.files))?;
        Draft::commit(&drafts)?;
        let exported = self.parts.into_iter().zip(all).map(|(part, written)| {
            let checked = written.claims.into_iter().map(ExportedClaim::checked);
            Exported::new(
                part.dossier.prover,
                part.folder,
                checked.chain(part.left_out).collect(),
            )
        });
        Ok(exported.collect())
    }
}

impl<'a> Subject<'a> {
    pub fn of(known: &'a KnownClaim, from: &'a Natural) -> Self {
        Self {
            name: Some(&known.name),
            source: known.source.as_deref(),
            claim: &known.claim,
            game: &known.game,
            from,
        }
    }

    fn plain(
        &self,
        statement: &Provable,
        prover: Prover,
        definitions: &mut Definitions,
        control: &Control,
    ) -> Result<PlainClaim> {
        let advice =
            (prover == Prover::Lean).then(|| format!("{} takes it", control.setting("walnut")));
        let mut tables = Tables::serving(&[], Purpose::Claim, self.game, control)?;
        let (expression, from) = (
            &self.claim.expression,
            &self.claim.domain(self.from.clone(), None).first,
        );
        let plain = tables.with_constants(expression, |lemmas, evaluate| {
            let evaluate = statement.has_evaluated_parts.then_some(evaluate);
            PlainClaim::new(
                expression,
                from,
                Setting {
                    prover,
                    lemmas,
                    evaluate,
                },
                definitions,
            )
        })?;
        let plain = plain.map_err(|fault| match &advice {
            Some(advice) => fault.advising(advice).explain(&expression.text, ""),
            None => fault.explain(&expression.text, ""),
        })?;
        if !statement.lemmas.is_empty() {
            let refusal = Dossier::require_game(prover, &Lemmas::new(self.game, Effort::Remember));
            refusal.map_err(|why| {
                Error::Inapplicable(format!("{why}; {}", advice.unwrap_or_default()))
            })?;
        }
        Ok(plain)
    }

    /// Some claims prove too large only as they are written, and one of those must not stop the others.
    fn try_alone(&self, prover: Prover, proof: &Proof, control: &Control) -> Result<()> {
        let mut alone = Dossier::new(prover);
        self.add_to(&mut alone, proof, control)?;
        alone.write(control).map(drop)
    }

    fn add_to(&self, dossier: &mut Dossier, proof: &Proof, control: &Control) -> Result<()> {
        let (statement, prover) = (
            read(&self.claim.expression, self.game, control)?.statement,
            dossier.prover,
        );
        // A small counterexample was found with no lemma, but other provers need them all the same.
        let logic = statement.prepare(&mut Lemmas::new(self.game, Effort::Remember), control);
        let unwritten = |why| {
            format!(
                "its verdict is \"{}\", but that cannot be exported, since {why}",
                proof.verdict()
            )
        };
        let chapter = dossier.chapter(
            self.game,
            logic.map_err(|it| it.reword_limit(unwritten))?.numeration,
        );
        let entry = Entry {
            name: self.name.map(String::from),
            source: self.source.map(String::from),
            text: self.claim.text().into(),
            claim: self.plain(&statement, prover, &mut chapter.definitions, control)?,
            counterexample: proof.counterexample().map(|it| it.instance.clone()),
        };
        chapter.add(entry, control)
    }
}

impl Claim {
    /// [`Self::prove`], and then the proof, or the failure, is written into the folders of `export`.
    ///
    /// Walnut is given all that automata can express. What Lean is not given is an error, with its
    /// column. Nothing is written if the verdict is [`Verdict::Inconclusive`].
    pub fn prove_and_export(
        &self,
        game: &Game,
        from: &Natural,
        export: &Export,
        control: &Control,
    ) -> Result<Proof> {
        let subject = Subject {
            name: None,
            source: None,
            claim: self,
            game,
            from,
        };
        let mut exporter = Exporter::new(export, control)?;
        exporter.admit(&subject)?;
        let mut proof = self.prove(game, from, control)?;
        if proof.verdict() != Verdict::Inconclusive {
            (exporter.parts.iter_mut())
                .try_for_each(|it| subject.add_to(&mut it.dossier, &proof, control))?;
            proof.exports = exporter.write()?;
        } else if !exporter.parts.is_empty() {
            proof
                .notes
                .push("Nothing is exported, since there is no verdict.".into());
        }
        Ok(proof)
    }
}
