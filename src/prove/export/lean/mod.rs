//! A project that Lean builds. A referee reads its `Game` and its `Statement`, and no more.

mod formulas;
mod game;
mod lemmas;
mod library;

use std::fmt::Write;

use self::formulas::{Printer, comment, wrapped};
pub(super) use self::game::reply_of;
use self::lemmas::{KERNEL_MOVES_A_SECOND, Support};
use super::dossier::{Chapter, Checker, Dossier, Entry, Written, WrittenClaim};
use super::names::Names;
use super::readme::{origin, readme};
use crate::prove::plain::{Formula, Relation, Symbol};
use crate::support::folder::NewFile;
use crate::support::text::counted;
use crate::{Control, Result};

/// What it takes to build the library.
const SECONDS_AT_LEAST: u64 = 60;

/// The modules of a project, or their parts for one chapter.
#[derive(Default)]
struct Modules {
    game: String,
    statement: String,
    guesses: String,
    lemmas: String,
    proof: String,
}

impl Modules {
    fn each(&mut self) -> [(&'static str, &mut String); 5] {
        [
            ("Game", &mut self.game),
            ("Statement", &mut self.statement),
            ("Guesses", &mut self.guesses),
            ("Lemmas", &mut self.lemmas),
            ("Proof", &mut self.proof),
        ]
    }

    fn headings() -> Self {
        let opened = "open Automata\nopen Numeration (binary zeckendorf)\n";
        Self {
            game: format!(
                "-- The rules of play. Written by {}.\n\
                 -- Every number is one of 0, 1, 2, …, so `-` stops at 0 and `/` rounds down.\n\n\
                 open Classical\nnoncomputable section\n",
                origin()
            ),
            statement: "import Game\n\n-- What is proved. Each comment has the user's own words.\n\nnoncomputable section\n".into(),
            guesses: "import Automata\n\n-- Automata that fibnim has guessed. Nothing here is trusted.\n\nopen Automata\n".into(),
            lemmas: format!("import Games\nimport Guesses\nimport Statement\n\n-- Each guess passes an induction, and so gives a formula that automata decide.\n\n{opened}"),
            proof: format!("import Lemmas\n\n-- The build fails unless each theorem rests on just the axioms that follow it.\n\n{opened}"),
        }
    }
}

#[derive(Default)]
struct Project {
    claims: Vec<WrittenClaim>,
    names: Names,
    seconds: u64,
}

pub(super) fn project(dossier: &Dossier, control: &Control) -> Result<Written> {
    let (chapters, mut project, mut modules) =
        (dossier.chapters(), Project::default(), Modules::headings());
    for (number, chapter) in (1..).zip(&chapters) {
        let namespace = (chapters.len() > 1).then(|| format!("Game{number}"));
        let mut parts = project.chapter(chapter, namespace.as_deref(), control)?;
        for ((module, all), (_, part)) in modules.each().into_iter().zip(parts.each()) {
            // Within a namespace, `#print axioms` would shorten its names.
            let _ = match namespace.as_ref().filter(|_| module != "Proof") {
                Some(name) => write!(all, "\nnamespace {name}\n{part}\nend {name}\n"),
                None => write!(all, "{part}"),
            };
        }
    }
    let is_compiled = project
        .claims
        .iter()
        .any(|it| it.checker == Checker::Compiler);
    let trusted = match is_compiled {
        true => include_str!("compiler.md"),
        false => "The kernel runs every test itself, so Lean's compiler is not trusted.\n",
    };
    let minutes = counted((SECONDS_AT_LEAST + project.seconds + 30) / 60, "minute");
    let guide = (include_str!("guide.md").replace("{minutes}", &minutes))
        .replace("{version}", library::version())
        + trusted;
    let mut files = Vec::from_iter(
        modules
            .each()
            .map(|(name, text)| NewFile::new(format!("{name}.lean"), &*text)),
    );
    files.push(NewFile::new("lakefile.toml", include_str!("lakefile.toml")));
    files.push(readme(dossier, &project.claims, &guide));
    files.extend(library::files());
    Ok(Written {
        files,
        claims: project.claims,
    })
}

impl Project {
    fn chapter(
        &mut self,
        chapter: &Chapter,
        namespace: Option<&str>,
        control: &Control,
    ) -> Result<Modules> {
        let (mut modules, symbols) = (Modules::default(), chapter.symbols());
        let (mut printer, qualifier) = (
            Printer::new(),
            namespace.map(|it| format!("{it}.")).unwrap_or_default(),
        );
        let mut support = Support::new(chapter, qualifier.clone(), control)?;
        modules.game = game::definitions(chapter, &symbols)?;
        for symbol in &symbols.0 {
            modules.statement += &printer.define(symbol);
            if let Symbol::Relation(Relation::Defined(definition)) = symbol {
                support.define(definition, printer.name_of(symbol.clone()))?;
            }
        }
        for entry in &chapter.entries {
            let name = entry
                .name
                .as_ref()
                .map(|it| formulas::global(self.names.fresh(it)));
            let named = |kind: &str| {
                name.as_ref()
                    .map_or(kind.into(), |it| format!("{kind}.{it}"))
            };
            let (claim, has_value, proof) = (named("Claim"), named("HasValue"), named("Proof"));

            let heading = entry.name.iter().map(|it| format!("{it}: "));
            let mut about = comment(&String::from_iter(heading.chain([entry.in_words()])));
            about.extend(
                entry
                    .source
                    .iter()
                    .map(|it| comment(&format!("Source: {it}"))),
            );
            let on_trust = entry.claim.on_trust.iter();
            about.extend(on_trust.map(|it| comment(&format!("Taken on fibnim's word: {it}."))));
            let mut goal = format!("{qualifier}{claim}");
            modules.statement += &format!(
                "\n{about}{}",
                assertion(&claim, &entry.verdict(), entry, &mut printer)
            );
            if let Some(condition) = entry.has_value() {
                let about =
                    "It has a value: wherever an argument is reached, it is a natural number.";
                modules.statement += &format!(
                    "\n{}{}",
                    comment(about),
                    assertion(&has_value, &condition, entry, &mut printer)
                );
                goal += &format!(" ∧ {qualifier}{has_value}");
            }

            let sentence = entry.closed(&entry.all_asserted());
            let run = support.run(&proof, &entry.claim.symbols(), &sentence)?;
            let standard = ["propext", "Classical.choice", "Quot.sound"].map(String::from);
            let axioms = Vec::from_iter(standard.into_iter().chain(run.axioms_in_order()));
            let (option, tactic) = (run.option(), &run.tactic);
            let said = wrapped(&format!(
                "/-- info: '{qualifier}{proof}' depends on axioms: [{}] -/",
                axioms.join(", ")
            ));
            let theorem = wrapped(&format!(
                "theorem {qualifier}{proof} : {goal} := by {tactic}"
            ));
            modules.proof += &format!(
                "\n{option}{theorem}\n\n{said}\n#guard_msgs (whitespace := lax) in\n#print axioms {qualifier}{proof}\n"
            );
            let checker = if run.is_compiled() {
                Checker::Compiler
            } else {
                Checker::Kernel
            };
            self.claims
                .push(entry.written(format!("{qualifier}{claim}"), checker));
        }
        self.seconds += support.effort / KERNEL_MOVES_A_SECOND;
        (modules.guesses, modules.lemmas) = (support.guesses, support.lemmas);
        Ok(modules)
    }
}

/// `formula` as a proposition, after the values of any counterexample.
fn assertion(name: &str, formula: &Formula, entry: &Entry, printer: &mut Printer) -> String {
    let values = entry.counterexample.iter().flat_map(|it| &it.values);
    let given = entry.claim.variables.iter().zip(values);
    let lets = Vec::from_iter(given.map(|(variable, value)| {
        format!(
            "  let {} : Nat := {value}\n",
            printer.bindings.bind(variable)
        )
    }));
    let body = wrapped(&format!("  {}", printer.formula(formula)));
    printer.bindings.release(lets.len());
    format!("abbrev {name} : Prop :=\n{}{body}\n", lets.concat())
}
