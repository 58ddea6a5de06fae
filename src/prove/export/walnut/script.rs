//! A file of commands as it is written, with the automata that it loads.

use std::fmt::Write;

use crate::automata::{Automaton, Numeration};
use crate::prove::export::names::{Bindings, Names};
use crate::prove::plain::Symbol;
use crate::support::escape::one_line;
use crate::support::folder::NewFile;

pub(super) struct Script {
    text: String,
    automata: Vec<NewFile>,
    /// What the next comment starts with, or `None` if there are no comments.
    announced: Option<Vec<String>>,
    pub numeration: Numeration,
    /// Every name of the present game starts with it.
    pub prefix: String,
    pub names: Names,
    pub bindings: Bindings,
    pub meanings: Vec<Meaning>,
    pub evals: u64,
}

/// The automaton of a relation, or of the graph of a function.
pub(super) struct Meaning {
    pub symbol: Symbol,
    pub name: String,
    /// For each of its tracks, the place of the argument. They are in order if this is empty.
    pub order: Vec<usize>,
}

/// `A`, `E` and `I` are quantifiers, even at the start of a word.
fn spell(name: &str) -> String {
    match name.starts_with(['A', 'E', 'I']) {
        true => format!("v{name}"),
        false => name.into(),
    }
}

impl Script {
    pub fn new(heading: String) -> Self {
        Self {
            announced: Some(vec![heading]),
            ..Self::without_comments()
        }
    }

    pub fn without_comments() -> Self {
        Self {
            text: String::new(),
            automata: Vec::new(),
            announced: None,
            numeration: Numeration::Zeckendorf,
            prefix: String::new(),
            names: Names::default(),
            bindings: Bindings::new(spell),
            meanings: Vec::new(),
            evals: 0,
        }
    }

    /// Turns to another game.
    pub fn start(&mut self, numeration: Numeration, prefix: String) {
        (self.numeration, self.prefix) = (numeration, prefix);
        self.meanings.clear();
    }

    pub fn announce(&mut self, sentence: String) {
        self.announced
            .iter_mut()
            .for_each(|it| it.push(sentence.clone()));
    }

    /// Walnut 6.2 has no comments, but drops the rest of a line after a semicolon. Later ones read on
    /// until a line ends in one, and take what they can match.
    fn line(&mut self, command: &str, about: &str) {
        let _ = match self.announced.as_mut().map(std::mem::take) {
            Some(announced) => {
                let comment = one_line(&format!("{} {about}", announced.join(" ")));
                let comment = comment.replace('"', "'").replace(';', ",");
                writeln!(self.text, "{command}; # {comment} ;")
            }
            None => writeln!(self.text, "{command};"),
        };
    }

    /// A `$` and a lemma's name, in `formula`, get the prefix where they are written `$.`.
    fn command(&mut self, verb: &str, name: &str, formula: &str, about: &str) {
        let (digits, formula) = (
            self.numeration.name(),
            formula.replace("$.", &format!("${}", self.prefix)),
        );
        self.line(&format!("{verb} {name} \"?{digits} {formula}\""), about);
    }

    /// It gives the name, with the prefix.
    pub fn def(&mut self, name: &str, formula: &str, about: &str) -> String {
        let name = format!("{}{name}", self.prefix);
        self.command("def", &name, formula, about);
        name
    }

    pub fn eval(&mut self, name: &str, formula: &str, about: &str) {
        self.evals += 1;
        self.command("eval", &format!("{}{name}", self.prefix), formula, about);
    }

    /// The tuples of `tracks` numbers whose digits match `pattern`.
    pub fn pattern(&mut self, name: &str, tracks: usize, pattern: &str, about: &str) -> String {
        let (digits, prefix) = (
            format!(" {}", self.numeration.name()).repeat(tracks),
            &self.prefix,
        );
        self.line(
            &format!("reg {prefix}{name}_digits{digits} \"{pattern}\""),
            about,
        );
        let variables = &["a", "b", "c"][..tracks];
        let are_numbers = variables.iter().map(|it| format!(" & {it}={it}"));
        let formula = format!(
            "$.{name}_digits({}){}",
            variables.join(","),
            String::from_iter(are_numbers)
        );
        self.def(name, &formula, "The same, for the digits of numbers only.")
    }

    pub fn load(&mut self, name: &str, automaton: &Automaton) {
        let path = format!("Automata Library/{}{name}.txt", self.prefix);
        self.automata
            .push(NewFile::new(path, automaton.to_walnut(self.numeration)));
    }

    pub fn into_files(mut self, name: &str) -> Vec<NewFile> {
        self.automata.push(NewFile::new(
            format!("Command Files/{name}"),
            self.text + "quit;\n",
        ));
        self.automata
    }
}
