//! The page that tells a referee what an export is.

use super::dossier::{Checker, Dossier, WrittenClaim};
use crate::prove::plain::Prover;
use crate::support::escape::{markdown, one_line};
use crate::support::folder::NewFile;
use crate::support::text::joined;

/// The program that wrote an export.
pub(super) fn origin() -> String {
    let commit = crate::COMMIT.unwrap_or("unknown");
    format!("fibnim {}, commit {commit}", env!("CARGO_PKG_VERSION"))
}

/// `claims` are in the order of the dossier, and `guide` has the sections that follow them.
pub(super) fn readme(dossier: &Dossier, claims: &[WrittenClaim], guide: &str) -> NewFile {
    let text = |users: &str| markdown(&one_line(users));
    let chapters = dossier.chapters();
    let entries = chapters
        .iter()
        .flat_map(|chapter| chapter.entries.iter().map(move |it| (chapter, it)));
    let (mut rows, mut notes) = (Vec::new(), Vec::new());
    for ((chapter, entry), written) in entries.zip(claims) {
        let by = match written.checker {
            Checker::Kernel => ", by the kernel alone",
            Checker::Compiler => ", by the kernel and the compiler",
            Checker::Walnut => "",
        };
        let label = format!("`{}`{by}", written.label);
        let verdict = match &entry.counterexample {
            Some(instance) => format!("fails at {instance}"),
            None => "proved".into(),
        };
        let name = entry.name.iter().map(|it| format!("{}: ", text(it)));
        let claim = joined(name.chain([text(&entry.text)]), "");
        let game = text(&chapter.game.to_string());
        rows.push(format!(
            "| {claim} | {game} | {} | {label} |",
            text(&verdict)
        ));
        let on_trust = written.on_trust.iter();
        notes.extend(on_trust.map(|it| {
            format!(
                "In `{}`, this is **taken on fibnim's word**: {}.",
                written.label,
                text(it)
            )
        }));
    }
    if chapters
        .iter()
        .flat_map(|it| &it.entries)
        .any(|it| it.counterexample.is_some())
    {
        notes.push("For a claim that fails, the check shows that failure, and not that it is the smallest.".into());
    }
    notes.extend(dossier.left_out.iter().map(|it| text(it)));
    let notes = joined(notes.iter().map(|it| format!("\n- {it}")), "");
    let has_value = match dossier.prover {
        Prover::Lean => "a second statement, `HasValue`,",
        Prover::Walnut => "an `eval` with `value_of` in its name",
    };
    let rewriting = include_str!("rewriting.md").replace("{has_value}", has_value);
    let guide = guide.replace("{rewriting}", &rewriting);
    let page = format!(
        "# A proof to check with {prover:?}\n\n\
         This folder was written by {origin}. To check it, you need neither run fibnim nor trust it{except}.\n\n\
         | claim | game | verdict | in {prover:?} |\n| --- | --- | --- | --- |\n{rows}\n{notes}{gap}\n{guide}",
        prover = dossier.prover,
        origin = origin(),
        except = if claims.iter().all(|it| it.on_trust.is_empty()) {
            ""
        } else {
            ", except as noted under the table"
        },
        rows = rows.join("\n"),
        gap = if notes.is_empty() { "" } else { "\n" },
    );
    NewFile::new("README.md", page)
}
