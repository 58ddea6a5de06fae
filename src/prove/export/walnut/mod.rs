//! Commands for Walnut, a prover that shares no code with this one.

mod formulas;
#[deny(clippy::wildcard_enum_match_arm)]
mod inductions;
#[deny(clippy::wildcard_enum_match_arm)]
mod meanings;
mod script;

use self::script::Script;
use super::dossier::{Chapter, Checker, Dossier, Entry, Written, WrittenClaim};
use super::readme::{origin, readme};
use crate::prove::Lemmas;
use crate::prove::plain::{Decider, Formula, Symbols};
use crate::support::folder::NewFile;
use crate::support::text::counted;
use crate::{Control, Error, Result};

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
        if chapter.asks_about_game() {
            script.inductions(&chapter.lemmas)?;
        }
        for entry in &chapter.entries {
            claims.push(state(entry, chapter, &mut script, control)?);
        }
    }
    let evals = counted(script.evals, "`eval`");
    let guide = include_str!("guide.md").replace("{evals}", &evals);
    let mut files = script.into_files("claim.txt");
    files.push(readme(dossier, &claims, &guide));
    Ok(Written { files, claims })
}

/// Writes the `eval` of a claim, after the definitions that it needs.
fn state(
    entry: &Entry,
    chapter: &Chapter,
    script: &mut Script,
    control: &Control,
) -> Result<WrittenClaim> {
    let wish = entry.name.as_ref().map(|it| format!("claim {it}"));
    let name = script.names.fresh(wish.as_deref().unwrap_or("claim"));
    let mut written = entry.written(format!("{}{name}", script.prefix), Checker::Walnut);

    let is_put_in =
        entry.counterexample.is_some() && !is_small(&entry.all_asserted(), chapter, control)?;
    if is_put_in {
        written
            .on_trust
            .push("the sums, products and remainders of the counterexample".into());
    }
    let mut assert = |name: &str, assertion: &Formula, about: &str| {
        let sentence = if is_put_in {
            entry.closed(assertion)
        } else {
            entry.bound(assertion)
        };
        for symbol in &Symbols::of([&sentence]).0 {
            script.define_for_claims(symbol, chapter, control)?;
        }
        script.assert(name, &sentence, about)
    };
    if let Some(has_value) = &entry.has_value() {
        let about = "The next claim has a value: no argument is negative, a fraction or infinite.";
        assert(&format!("value_of_{name}"), has_value, about)?;
    }
    let source = entry.source.iter().map(|it| format!(" Source: {it}"));
    let on_trust = written
        .on_trust
        .iter()
        .map(|it| format!(" Taken on fibnim's word: {it}."));
    let about = format!(
        "{}.{}",
        entry.in_words(),
        String::from_iter(on_trust.chain(source))
    );
    assert(&name, &entry.verdict(), &about).map(|()| written)
}

/// Whether Walnut can well build the whole automaton of a failure. A small counterexample needs
/// none in fibnim, so it may be far out of reach.
fn is_small(failure: &Formula, chapter: &Chapter, control: &Control) -> Result<bool> {
    const MOST_STATES: usize = 50_000;
    let logic = chapter.logic(control).within(MOST_STATES);
    match Decider::new(&logic, &chapter.lemmas).set_of(&failure.free_variables(), failure) {
        Err(Error::Limit(_)) => Ok(false),
        built => built.map(|_| true),
    }
}
