//! Names in another prover's language. A user's name may be a keyword there, or no name at all.

use crate::prove::plain::Variable;

/// A name becomes that of a file in Walnut.
const LONGEST: usize = 40;

/// No two are the same, even to a file system that ignores case.
#[derive(Default)]
pub(super) struct Names(Vec<String>);

impl Names {
    /// It is like `wish`, but has only letters, digits and `_`, and starts with a letter.
    pub fn fresh(&mut self, wish: &str) -> String {
        let words = wish.split(|c: char| !c.is_ascii_alphanumeric());
        let mut stem = Vec::from_iter(words.filter(|it| !it.is_empty())).join("_");
        stem.truncate(LONGEST);
        if !stem.starts_with(|c: char| c.is_ascii_alphabetic()) {
            stem.insert(0, 'c');
        }
        let name = first_free(&stem, |it| {
            self.0.iter().any(|old| old.eq_ignore_ascii_case(it))
        });
        self.0.push(name.clone());
        name
    }
}

fn first_free(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut numbered = (2..).map(|number| format!("{stem}{number}"));
    match is_taken(stem) {
        true => numbered
            .find(|it| !is_taken(it))
            .expect("there is no last number"),
        false => stem.into(),
    }
}

/// The variables that are bound around a place in a formula. None hides another.
pub(super) struct Bindings {
    /// What makes a name safe in the language.
    spell: fn(&str) -> String,
    bound: Vec<(Variable, String)>,
}

impl Bindings {
    pub fn new(spell: fn(&str) -> String) -> Self {
        let bound = Vec::new();
        Self { spell, bound }
    }

    pub fn bind(&mut self, variable: &Variable) -> String {
        let is_taken = |name: &str| self.bound.iter().any(|it| it.1 == (self.spell)(name));
        let name = (self.spell)(&first_free(variable, is_taken));
        self.bound.push((variable.clone(), name.clone()));
        name
    }

    pub fn bind_all(&mut self, variables: &[Variable]) -> Vec<String> {
        variables.iter().map(|it| self.bind(it)).collect()
    }

    /// Ends the scope of the last `count`.
    pub fn release(&mut self, count: usize) {
        self.bound.truncate(self.bound.len() - count);
    }

    pub fn name(&self, variable: &Variable) -> &str {
        let bound = self.bound.iter().rfind(|it| it.0 == *variable);
        &bound.expect("every variable is bound").1
    }
}
