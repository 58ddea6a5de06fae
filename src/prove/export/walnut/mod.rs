//! Commands for Walnut, a prover that shares no code with this one.

mod formulas;
#[deny(clippy::wildcard_enum_match_arm)]
mod inductions;
#[deny(clippy::wildcard_enum_match_arm)]
mod meanings;
mod script;

use self::script::Script;
use super::dossier::{Checker, Dossier, Written};
use super::readme::{origin, readme};
use crate::prove::Lemmas;
use crate::support::folder::NewFile;
use crate::support::text::counted;
use crate::{Control, Result};

/// The automata of `lemmas`, and an `eval` of the induction of each.
pub(crate) fn lemma_files(lemmas: &Lemmas) -> Result<Vec<NewFile>> {
    let mut script = Script::without_comments();
    script.start(lemmas.numeration(), String::new());
    script.inductions(lemmas)?;
    Ok(script.into_files("lemmas.txt"))
}

pub(super) fn folder(dossier: &Dossier, control: &Control) -> Result<Written> {
    let mut script = Script::new(format!("Written by {}.", origin()));
    let (chapters, mut claims) = (dossier.chapters(), Vec::new());
    for (number, chapter) in (1..).zip(&chapters) {
        let prefix = (chapters.len() > 1).then(|| format!("game{number}_"));
        script.start(chapter.numeration, prefix.unwrap_or_default());
        script.announce(format!("The game: {}.", chapter.game));
        if chapter.lemmas.all().next().is_some() {
            script.inductions(&chapter.lemmas)?;
        }
        for symbol in &chapter.symbols().0 {
            script.define_for_claims(symbol, chapter, control)?;
        }
        for entry in &chapter.entries {
            let name = entry.name.iter().map(|it| format!("claim {it}")).next();
            let name = script.names.fresh(name.as_deref().unwrap_or("claim"));
            if let Some(has_value) = entry.has_value() {
                let about =
                    "The next claim has a value: no argument is negative, a fraction or infinite.";
                let name = script.names.fresh(&format!("value of {name}"));
                script.assert(&name, &entry.closed(&has_value), about)?;
            }
            let source = entry.source.iter().map(|it| format!(" Source: {it}"));
            let evaluated = entry
                .claim
                .evaluated
                .iter()
                .map(|it| format!(" Taken on trust: {it}."));
            let about = format!(
                "{}.{}",
                entry.in_words(),
                String::from_iter(evaluated.chain(source))
            );
            script.assert(&name, &entry.closed(&entry.verdict()), &about)?;
            claims.push(entry.written(format!("{}{name}", script.prefix), Checker::Walnut));
        }
    }
    let evals = counted(script.evals, "`eval`");
    let guide = include_str!("guide.md").replace("{evals}", &evals);
    let mut files = script.into_files("claim.txt");
    files.push(readme(dossier, &claims, &guide));
    Ok(Written { files, claims })
}
