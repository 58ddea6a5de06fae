//! The parts of a claim that are numbers.

use super::{MOST_SIGNS, Rendered, Renderer};
use crate::expr::{self, Part};
use crate::prove::plain::cases::{Case, Quantity, Value, either};
use crate::prove::plain::formula::Term;
use crate::prove::plain::linear::Partial;

impl Renderer<'_> {
    pub(super) fn quantity(&mut self, term: &expr::Term) -> Rendered<Quantity> {
        let span = match term {
            expr::Term::Call(call) => Some(call.span),
            expr::Term::Defined(usage) => Some(usage.span),
            expr::Term::Ranged(ranged) => Some(ranged.span),
            _ => None,
        };
        let text = span.map(|it| it.of(&self.frame.text).to_owned());
        let mut calls = self.frame.calls.iter();
        if let Some((_, known)) = calls.find(|it| Some(&it.0) == text.as_ref()) {
            return Ok(known.clone());
        } else if let Some(span) = span
            && let Some(known) = self.evaluated(Part::Term(term), span)?
        {
            return Ok(known);
        }
        let mut quantity = self.new_quantity(term)?;
        quantity.value.0.iter_mut().for_each(Case::shorten);
        self.frame.span = span.unwrap_or(self.frame.span);
        self.require(quantity.size(), MOST_SIGNS, "signs")?;
        self.frame
            .calls
            .extend(text.map(|it| (it, quantity.clone())));
        Ok(quantity)
    }

    fn new_quantity(&mut self, term: &expr::Term) -> Rendered<Quantity> {
        match term {
            expr::Term::Constant(number) => Ok(Quantity::of(Value::Constant(number.clone()))),
            expr::Term::Variable(name) => {
                let meaning = self.frame.meanings.iter().find(|it| it.0 == *name);
                let unbound = || self.frame.span.fault("it has no plain form");
                meaning.map(|it| it.1.clone()).ok_or_else(unbound)
            }
            expr::Term::Negate(operand) => {
                let sides = [Quantity::of(Term::ZERO), self.quantity(operand)?];
                self.arithmetic(expr::Operator::Subtract, sides, self.frame.span)
            }
            expr::Term::Arithmetic(operator, sides, span) => {
                let sides = [self.quantity(&sides[0])?, self.quantity(&sides[1])?];
                self.arithmetic(*operator, sides, *span)
            }
            expr::Term::If(choice) => {
                let Partial { value, defined } = self.condition(&choice.condition)?;
                let then = self.only_if(&value, |it| it.quantity(&choice.then))?;
                let otherwise =
                    self.only_if(&!value.clone(), |it| it.quantity(&choice.otherwise))?;
                Ok(Partial {
                    value: either(value, then.value, otherwise.value),
                    defined: defined.and(then.defined).and(otherwise.defined),
                })
            }
            expr::Term::Call(call) => self.call(call),
            expr::Term::Defined(usage) => self.defined_quantity(usage),
            expr::Term::Ranged(ranged) => self.folded(ranged),
        }
    }

    pub(super) fn quantities(&mut self, terms: &[expr::Term]) -> Rendered<Vec<Quantity>> {
        terms.iter().map(|it| self.quantity(it)).collect()
    }
}
