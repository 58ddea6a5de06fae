//! No automaton holds a whole count or Grundy value. Where less of one gives the same answer, that
//! takes its place.

use std::cmp::Ordering::{Equal, Greater, Less};

use dashu_int::ops::UnsignedAbs;

use super::Renderer;
use crate::Golden;
use crate::automata::Precision;
use crate::expr::Comparison;
use crate::prove::plain::formula::{Cut, Formula, Function, Relation, Term};
use crate::prove::plain::linear::{Linear, Summand};
use crate::search::GrundyValue;

impl Linear {
    pub(super) fn open(term: Term) -> Self {
        let mut sum = Self::from(term);
        sum.summands[0].is_open = true;
        sum
    }

    /// With the function of each open summand replaced, where `change` gives another.
    fn settled(&self, change: impl Fn(&Function, &Golden) -> Option<Function>) -> Self {
        let mut sum = self.clone();
        for summand in &mut sum.summands {
            if let (true, Term::Apply(function, _)) = (summand.is_open, &mut summand.term)
                && let Some(changed) = change(function, &summand.factor)
            {
                (*function, summand.is_open) = (changed, false);
            }
        }
        sum
    }

    /// A sum with the same remainder.
    pub(super) fn modulo(&self, modulus: &Golden) -> Self {
        self.settled(|function, factor| {
            let period = Some(modulus * &factor.inverse()).filter(Golden::is_rational)?;
            let modulus = period.plain.numerator().unsigned_abs().try_into().ok()?;
            let Function::Count(counting, _) = function else {
                return None;
            };
            Some(Function::Count(
                counting.clone(),
                Some(Precision { cap: 0, modulus }),
            ))
        })
    }
}

/// The least natural number from which on all compare with `bound` alike.
fn first_alike(comparison: Comparison, bound: &Golden) -> Option<u32> {
    let first = match comparison.accepts(Equal) == comparison.accepts(Greater) {
        true => -(-bound).floor(),
        false => bound.floor() + 1u8,
    };
    first.max(0.into()).try_into().ok()
}

impl Renderer<'_> {
    /// Whether the Grundy values below this one have lemmas.
    pub(super) fn tells_values_below(&self, value: GrundyValue) -> bool {
        let highest = self.setting.lemmas.highest_value();
        highest.is_ok_and(|highest| value <= highest + 1)
    }

    /// A sum that compares with `bound` as `sum` does, and equals it wherever it is below that.
    pub(super) fn cut(&self, sum: &Linear, comparison: Comparison, bound: &Golden) -> Linear {
        sum.settled(|function, factor| {
            let room = &(bound - sum.least.as_ref()?) * &factor.inverse();
            let cap = first_alike(comparison, &room)?;
            match function {
                Function::Count(counting, _) => Some(Function::Count(
                    counting.clone(),
                    Some(Precision { cap, modulus: 1 }),
                )),
                Function::Grundy(Cut::ByLimit(limit)) if *limit <= cap => None,
                _ => (self.tells_values_below(cap)).then_some(Function::Grundy(Cut::At(cap))),
            }
        })
    }

    pub(super) fn against_constant(
        &self,
        sum: &Linear,
        comparison: Comparison,
        bound: &Golden,
    ) -> Formula {
        self.by_one_lemma(sum, comparison, bound)
            .unwrap_or_else(|| {
                let difference = self
                    .cut(sum, comparison, bound)
                    .minus(&bound.clone().into());
                difference.against_zero(comparison, &self.facts)
            })
    }

    /// The comparison of a bare Grundy value.
    fn by_one_lemma(
        &self,
        sum: &Linear,
        comparison: Comparison,
        bound: &Golden,
    ) -> Option<Formula> {
        let [
            Summand {
                factor,
                term: Term::Apply(Function::Grundy(_), state),
                is_open: true,
            },
        ] = &sum.summands[..]
        else {
            return None;
        };
        let (bound, is_below) = (bound - &sum.constant, comparison.accepts(Less));
        let value = first_alike(comparison, &bound)
            .filter(|&it| *factor == Golden::ONE && self.tells_values_below(it))?;
        let holds = match value.checked_sub(1) {
            _ if is_below != comparison.accepts(Greater) => {
                Relation::GrundyAtLeast(value).of(state.clone())
            }
            Some(last) if bound == last.into() => Relation::GrundyIs(last).of(state.clone()),
            _ => Formula::FALSE,
        };
        Some(if is_below { !holds } else { holds })
    }
}
