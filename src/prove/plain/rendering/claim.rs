//! A whole claim, with its domain.

use super::{Definitions, Frame, Rendered, Renderer, Setting};
use crate::expr::{Expression, Program, Typed};
use crate::prove::Lemmas;
use crate::prove::plain::formula::{Formula, Term, Variable};
use crate::prove::plain::linear::Partial;
use crate::prove::plain::symbols::Symbols;
use crate::{Control, Natural};

/// A claim, as formulas in its `variables`.
#[derive(Clone)]
pub(crate) struct PlainClaim {
    pub variables: Vec<Variable>,
    pub domain: Formula,
    /// Within the domain: no subtraction in an argument goes below 0, no pile is a fraction, and so on.
    pub has_value: Formula,
    /// It means something only where the claim has a value.
    pub holds: Formula,
    /// Each part that has been evaluated, and so is not left for the prover to check.
    pub on_trust: Vec<String>,
}

impl PlainClaim {
    pub fn new(
        claim: &Expression,
        from: &Natural,
        setting: Setting,
        definitions: &mut Definitions,
    ) -> Rendered<Self> {
        let Typed::Truth(truth) = &claim.root else {
            unreachable!("a claim is true or false")
        };
        let of_states = ["n", "q"].map(String::from);
        let own = claim.vocabulary.variables();
        let names =
            own.unwrap_or(&of_states[..1 + usize::from(Program::new(claim).mentions_limit)]);
        let variables = Vec::from_iter(names.iter().map(Variable::new));
        let bounds = variables.iter().enumerate().map(|(place, it)| match own {
            None if place == 1 => {
                let pile = Term::from(&variables[0]);
                (Term::ONE.at_most(it.into())).and(Term::from(it).at_most(pile))
            }
            _ if from.0.is_zero() => Formula::TRUE,
            _ => Term::Number(from.0.clone()).at_most(it.into()),
        });
        let domain = bounds.fold(Formula::TRUE, Formula::and);
        let mut renderer = Renderer::new(setting, definitions, Frame::of(&claim.text, &variables));
        let Partial { value, defined } = renderer.assuming(&domain, |it| it.condition(truth))?;
        if let (Formula::Constant(truth), []) = (&value, &renderer.on_trust[..]) {
            renderer.take_on_trust(format!(
                "the whole claim, whose plain form is just `{truth}`"
            ));
        }
        Ok(Self {
            variables,
            domain,
            has_value: defined,
            holds: value,
            on_trust: renderer.on_trust,
        })
    }

    pub fn symbols(&self) -> Symbols {
        Symbols::of([&self.holds, &self.has_value])
    }

    /// Proves the lemmas that it needs.
    pub fn prepare(&self, lemmas: &mut Lemmas, control: &Control) -> crate::Result<()> {
        self.symbols().0.iter().try_for_each(|symbol| {
            (symbol.lemma(lemmas)).map_or(Ok(()), |it| lemmas.prove(it, control))?;
            symbol.require_automaton(lemmas)
        })
    }
}
