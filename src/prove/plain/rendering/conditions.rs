//! The parts of a claim that are true or false.

use super::{MOST_SIGNS, Rendered, Renderer};
use crate::expr::{self, Comparison, Connective, Number, Part, Truth};
use crate::prove::plain::cases::{Condition, Quantity, Value};
use crate::prove::plain::formula::Formula;
use crate::prove::plain::linear::Partial;
use crate::support::text::excerpt;

impl Renderer<'_> {
    pub(super) fn condition(&mut self, truth: &Truth) -> Rendered<Condition> {
        let span = match truth {
            Truth::Call(call) => Some(call.span),
            Truth::Defined(usage) => Some(usage.span),
            Truth::Ranged(ranged) => Some(ranged.span),
            _ => None,
        };
        if let Some(span) = span
            && let Some(known) = self.evaluated(Part::Truth(truth), span)?
        {
            let holds = known.constant() == Some(&Number::Small(1));
            return Ok(known.map(|_| Formula::Constant(holds)));
        }
        let condition = match truth {
            Truth::Constant(value) => Partial::total(Formula::Constant(*value)),
            Truth::Not(operand) => self.condition(operand)?.map(|it| !it),
            Truth::Logic(connective, sides, _) => {
                let left = self.condition(&sides[0])?;
                self.connected(left, *connective, |it| it.condition(&sides[1]))?
            }
            Truth::Chain(first, links) => self.chain(first, links)?,
            Truth::If(choice) => {
                let Partial {
                    value: test,
                    defined,
                } = self.condition(&choice.condition)?;
                let then = self.only_if(&test, |it| it.condition(&choice.then))?;
                let otherwise =
                    self.only_if(&!test.clone(), |it| it.condition(&choice.otherwise))?;
                let value = (test.clone().and(then.value)).or((!test).and(otherwise.value));
                let defined = defined.and(then.defined).and(otherwise.defined);
                Partial { value, defined }
            }
            Truth::Call(call) => self.predicate(call)?,
            Truth::Defined(usage) => self.defined_condition(usage)?,
            Truth::Ranged(ranged) => self.quantified(ranged)?,
        };
        self.frame.span = span.unwrap_or(self.frame.span);
        let size = condition.value.size() + condition.defined.size();
        self.require(size, MOST_SIGNS, "signs").map(|()| condition)
    }

    /// The right side needs a value only where the left does not settle the answer.
    fn connected(
        &mut self,
        left: Condition,
        connective: Connective,
        right: impl FnOnce(&mut Self) -> Rendered<Condition>,
    ) -> Rendered<Condition> {
        let guard = match connective {
            Connective::And | Connective::Implies => left.value.clone(),
            Connective::Or => !left.value.clone(),
            Connective::Iff => Formula::TRUE,
        };
        let right = self.only_if(&guard, right)?.after(left.defined);
        Ok(right.map(|it| left.value.joined(connective, it)))
    }

    /// `a < b < c` is `a < b and b < c`.
    fn chain(
        &mut self,
        first: &expr::Term,
        links: &[(Comparison, expr::Term)],
    ) -> Rendered<Condition> {
        let (mut left, mut all) = (self.quantity(first)?, Partial::total(Formula::TRUE));
        for (comparison, term) in links {
            all = self.connected(all, Connective::And, |this| {
                let sides = [left.clone(), this.quantity(term)?];
                if let [Some(a), Some(b)] = sides.each_ref().map(Quantity::constant) {
                    let [a, b] = [a, b].map(|it| excerpt(&it.to_string()));
                    let sign = comparison.symbol();
                    this.take_on_trust(format!(
                        "a comparison of constants, which comes to {a} {sign} {b}"
                    ));
                }
                left = Partial::total(sides[1].value.clone());
                this.compare(&sides, *comparison)
            })?;
        }
        Ok(all)
    }

    pub(super) fn compare(
        &mut self,
        sides: &[Quantity; 2],
        comparison: Comparison,
    ) -> Rendered<Condition> {
        self.truth_from(sides, |this, it| {
            Ok(Partial::total(this.compared(&it[0], comparison, &it[1])))
        })
    }

    pub(super) fn compared(&self, left: &Value, comparison: Comparison, right: &Value) -> Formula {
        match (left, right) {
            (Value::Sum(sum), Value::Constant(bound)) if let Some(bound) = bound.golden() => {
                self.against_constant(sum, comparison, &bound)
            }
            _ => match (left.finite(), right.finite()) {
                (Some(bound), Some(sum)) if left.constant().is_some() && sum.has_open() => {
                    self.against_constant(&sum, comparison.reversed(), &bound.constant)
                }
                (Some(left), Some(right)) => {
                    left.minus(&right).against_zero(comparison, &self.facts)
                }
                _ => Formula::Constant(comparison.accepts(left.stand_in().cmp(&right.stand_in()))),
            },
        }
    }
}
