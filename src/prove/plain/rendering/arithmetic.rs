//! The operators, and the functions that ask nothing about the game.

use super::{Rendered, Renderer};
use crate::expr::{self, Call, Comparison, Number, Operator, Scope, Span};
use crate::prove::plain::cases::{Cases, Quantity, Value, either};
use crate::prove::plain::facts::Facts;
use crate::prove::plain::formula::{Formula, Function, Term};
use crate::prove::plain::linear::{Linear, Partial};

/// A sum of two numbers with more cases than this gathers those of each first.
const FEW_CASES: usize = 8;

const NOT_LINEAR: &str = "it is not linear, so it has no plain form";

impl Renderer<'_> {
    pub(super) fn arithmetic(
        &mut self,
        operator: Operator,
        mut sides: [Quantity; 2],
        span: Span,
    ) -> Rendered<Quantity> {
        self.frame.span = span;
        if sides[0].value.0.len() * sides[1].value.0.len() > FEW_CASES {
            sides = sides.map(|side| side.map(Cases::gathered));
        }
        self.number_from(&sides, |this, values| {
            let (left, right) = (&values[0], &values[1]);
            (this.operation(operator, left, right)).ok_or_else(|| span.fault(NOT_LINEAR))
        })
    }

    fn operation(&self, operator: Operator, left: &Value, right: &Value) -> Option<Quantity> {
        let by_evaluator = || {
            let (left, right) = (left.stand_in(), right.stand_in());
            Quantity::computed(Scope::Claim.arithmetic().apply(operator, &left, &right))
        };
        let is_sum = matches!(operator, Operator::Add | Operator::Subtract);
        let (a, b) = match (left.finite(), right.finite()) {
            _ if left.constant().and(right.constant()).is_some() => return Some(by_evaluator()),
            (Some(a), Some(b)) => (a, b),
            _ => return is_sum.then(by_evaluator),
        };
        let factor = |side: &Linear| side.summands.is_empty().then(|| side.constant.clone());
        Some(Quantity::of(match operator {
            Operator::Add => a.plus(&b),
            Operator::Subtract => a.minus(&b),
            Operator::Multiply if let Some(by) = factor(&a) => b.times(&by),
            Operator::Multiply => a.times(&factor(&b)?),
            Operator::Divide | Operator::Remainder if factor(&b)?.is_zero() => {
                return Some(Quantity::undefined());
            }
            Operator::Divide => a.times(&b.constant.inverse()),
            Operator::Remainder => a.modulo(&b.constant).remainder(&b.constant, &self.facts),
            Operator::Power => return None,
        }))
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn function(&mut self, call: &Call) -> Rendered<Quantity> {
        use expr::Function::*;
        let mut arguments = self.quantities(&call.arguments)?;
        let constants = arguments.iter().map(|it| it.constant().cloned());
        let constants = Vec::from_iter(constants.flatten());
        if constants.len() == arguments.len() {
            let value = Scope::Claim.arithmetic().call(call.function, &constants);
            let defined =
                (arguments.iter()).fold(Formula::TRUE, |all, it| all.and_also(&it.defined));
            return Ok(Quantity::computed(value).after(defined));
        }
        if let (Min, Some(cap)) = (
            call.function,
            constants.iter().filter_map(Number::golden).min(),
        ) {
            for case in arguments.iter_mut().flat_map(|it| &mut it.value.0) {
                if let Value::Sum(sum) = &mut case.value {
                    *sum = self.cut(sum, Comparison::AT_LEAST, &cap);
                }
            }
        }
        let first = arguments.remove(0);
        match call.function {
            Floor => self.rounded(first, Linear::floor),
            Ceil => self.rounded(first, Linear::ceil),
            Abs => self.number_from(&[first], |this, only| Ok(this.abs(&only[0]))),
            Min | Max => arguments.into_iter().try_fold(first, |best, next| {
                self.extreme(call.function == Min, [best, next])
            }),
            Xor => arguments.into_iter().try_fold(first, |sum, next| {
                self.number_from(&[sum, next], |this, both| {
                    Ok(this
                        .naturals(both)
                        .map(|it| Cases::only(Function::Xor.of(it).into())))
                })
            }),
            Isqrt | Log | Sqrt | Fibonacci => {
                self.number_from(&[first], |_, _| Err(call.span.fault(NOT_LINEAR)))
            }
            IsFibonacci | Ask(_) => unreachable!("it is rendered elsewhere"),
        }
    }

    pub(super) fn rounded(
        &mut self,
        quantity: Quantity,
        round: fn(&Linear, &Facts) -> Linear,
    ) -> Rendered<Quantity> {
        self.number_from(&[quantity], |this, only| {
            let rounded = only[0].finite().map(|it| round(&it, &this.facts).into());
            Ok(Quantity::of(rounded.unwrap_or_else(|| only[0].clone())))
        })
    }

    fn abs(&self, value: &Value) -> Quantity {
        let Value::Sum(sum) = value else {
            return Quantity::of(Value::Constant(value.stand_in().abs()));
        };
        if let Some(plain) = sum.abs() {
            return Quantity::of(plain);
        }
        let is_positive = sum.against_zero(Comparison::AT_LEAST, &self.facts);
        let [same, mirrored] =
            [sum.clone(), sum.negated()].map(|it| Cases::only(it.not_negative().into()));
        Partial::total(either(is_positive, same, mirrored))
    }

    /// The smaller or the larger of two.
    pub(super) fn extreme(&mut self, is_min: bool, both: [Quantity; 2]) -> Rendered<Quantity> {
        let (function, prefers_first) = match is_min {
            true => (Function::Min, Comparison::AT_MOST),
            false => (Function::Max, Comparison::AT_LEAST),
        };
        self.number_from(&both, |this, both| {
            let natural = |it: &Value| it.finite()?.surely_natural(&this.facts);
            if let (Some(a), Some(b)) = (natural(&both[0]), natural(&both[1])) {
                return Ok(Quantity::of(function.clone().of([a, b])));
            }
            if let (Some(a), Some(b)) = (both[0].finite(), both[1].finite())
                && let Some(best) = a.extreme(function.clone(), &b)
            {
                return Ok(Quantity::of(best));
            }
            let test = this.compared(&both[0], prefers_first, &both[1]);
            let [first, second] = [0, 1].map(|it| Cases::only(both[it].clone()));
            Ok(Partial::total(either(test, first, second)))
        })
    }

    /// The arguments of a function that takes only natural numbers.
    pub(super) fn naturals(&self, values: &[Value]) -> Partial<Vec<Term>> {
        let mut all = Partial::total(Vec::new());
        for value in values {
            let next = match value.finite() {
                Some(sum) => sum.natural(&self.facts),
                None => Partial::total(Term::ZERO).after(Formula::FALSE),
            };
            all.value.push(next.value);
            all.defined = all.defined.and_also(&next.defined);
        }
        all
    }
}
