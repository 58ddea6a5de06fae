//! Numbers that may be negative, fractions or have φ in them, as sums of multiples of natural ones.

use std::cmp::Ordering::{Equal, Greater, Less};

use dashu_int::UBig;
use dashu_int::ops::{Abs, Gcd, UnsignedAbs};
use dashu_ratio::RBig;

use super::facts::Facts;
use super::formula::{Formula, Function, Term};
use crate::Golden;
use crate::expr::Comparison;

/// An automaton for a multiple has about the square of its factor in states. Up to this factor a sum
/// stays as the user wrote it, and past it like summands are collected.
const LARGE_FACTOR: u8 = 100;

/// Its summands keep the user's order.
#[derive(Clone)]
pub(super) struct Linear {
    pub summands: Vec<Summand>,
    pub constant: Golden,
    /// It is never below this, even if each open summand is replaced by any natural number.
    pub least: Option<Golden>,
}

#[derive(Clone)]
pub(super) struct Summand {
    pub factor: Golden,
    pub term: Term,
    /// It is a count or a Grundy value, and what stands around it may yet ask for less than all of it.
    pub is_open: bool,
}

/// A `value`, which means something only where `defined` holds.
#[derive(Clone)]
pub(super) struct Partial<T> {
    pub value: T,
    pub defined: Formula,
}

impl<T> Partial<T> {
    pub fn total(value: T) -> Self {
        let defined = Formula::TRUE;
        Self { value, defined }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Partial<U> {
        let (value, defined) = (change(self.value), self.defined);
        Partial { value, defined }
    }

    /// The same, with a value only where `earlier` holds too.
    pub fn after(self, earlier: Formula) -> Self {
        let defined = earlier.and_also(&self.defined);
        Self { defined, ..self }
    }
}

/// A whole number.
pub(super) struct Difference {
    pub plus: Term,
    pub minus: Term,
}

impl Difference {
    /// It is right where the difference is not negative.
    fn term(&self) -> Term {
        Function::Subtract.of([self.plus.clone(), self.minus.clone()])
    }

    /// A natural number with the same remainder: the difference, plus `modulus` times `minus`.
    fn raised(&self, modulus: &UBig) -> Term {
        let more = Function::Times(modulus - 1u8).of([self.minus.clone()]);
        Function::Add.of([self.plus.clone(), more])
    }
}

impl From<Golden> for Linear {
    fn from(constant: Golden) -> Self {
        Self {
            summands: Vec::new(),
            least: Some(constant.clone()),
            constant,
        }
    }
}

impl From<Term> for Linear {
    fn from(term: Term) -> Self {
        if let Term::Number(number) = term {
            return Golden::from(number).into();
        }
        let (factor, is_open) = (Golden::ONE, false);
        Self {
            summands: vec![Summand {
                factor,
                term,
                is_open,
            }],
            ..Golden::default().into()
        }
    }
}

fn is_whole(number: &Golden) -> bool {
    number.is_rational() && number.plain.is_int()
}

fn common_denominator<'a>(numbers: impl Iterator<Item = &'a Golden>) -> UBig {
    let multiple = |a: UBig, b: UBig| &a / (&a).gcd(&b) * b;
    numbers.map(Golden::denominator).fold(UBig::ONE, multiple)
}

impl Linear {
    pub fn plus(&self, other: &Self) -> Self {
        let mut sum = Self {
            summands: [&self.summands[..], &other.summands].concat(),
            constant: &self.constant + &other.constant,
            least: (self.least.as_ref().zip(other.least.as_ref())).map(|(a, b)| a + b),
        };
        if sum.has_large_factor() {
            for next in std::mem::take(&mut sum.summands) {
                let is_like =
                    |it: &&mut Summand| it.term == next.term && !it.is_open && !next.is_open;
                match sum.summands.iter_mut().find(is_like) {
                    Some(like) => like.factor = &like.factor + &next.factor,
                    None => sum.summands.push(next),
                }
            }
            sum.summands.retain(|it| !it.factor.is_zero());
        }
        sum
    }

    fn has_large_factor(&self) -> bool {
        let most = RBig::from(LARGE_FACTOR) / RBig::from(self.denominator());
        (self.factors().flat_map(Golden::parts)).any(|it| it.clone().abs() > most)
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.negated())
    }

    pub fn negated(&self) -> Self {
        self.times(&Golden::MINUS_ONE)
    }

    pub fn times(&self, factor: &Golden) -> Self {
        let least = self.least.as_ref().filter(|_| !factor.is_negative());
        let mut product = self.mapped(|it| it * factor);
        product.least = product.least.or(least.map(|it| it * factor));
        product
    }

    pub fn over(&self, divisor: &UBig) -> Self {
        self.times(&Golden::from(divisor.clone()).inverse())
    }

    /// With `change` applied to every factor and to the constant.
    fn mapped(&self, change: impl Fn(&Golden) -> Golden) -> Self {
        let mut summands = self.summands.clone();
        (summands.iter_mut()).for_each(|it| it.factor = change(&it.factor));
        summands.retain(|it| !it.factor.is_zero());
        let constant = change(&self.constant);
        Self {
            least: summands.is_empty().then(|| constant.clone()),
            summands,
            constant,
        }
    }

    /// The same number, where it is known not to be negative.
    pub fn not_negative(mut self) -> Self {
        self.summands.iter_mut().for_each(|it| it.is_open = false);
        self.least = Some(Golden::default());
        self
    }

    fn factors(&self) -> impl Iterator<Item = &Golden> {
        self.summands.iter().map(|it| &it.factor)
    }

    fn has_phi(&self) -> bool {
        !self.factors().all(Golden::is_rational)
    }

    /// What makes its factors whole. With φ among them, it does so for the constant too.
    fn denominator(&self) -> UBig {
        let constant = self.has_phi().then_some(&self.constant);
        common_denominator(self.factors().chain(constant))
    }

    /// It times its denominator.
    fn numerator(&self) -> Self {
        self.times(&self.denominator().into())
    }

    /// That of the factors of its numerator, if one is large and there is one above 1.
    fn large_common_divisor(&self) -> Option<UBig> {
        let numerator = (self.has_large_factor() && !self.has_phi()).then(|| self.numerator())?;
        let factors = numerator.factors().map(|it| it.floor().unsigned_abs());
        factors.reduce(|a, b| a.gcd(b)).filter(|it| !it.is_one())
    }

    /// The a and b of a + bφ.
    fn parts(&self) -> [Self; 2] {
        [0, 1].map(|part| self.mapped(|it| it.parts()[part].clone().into()))
    }

    /// Its factors must be whole. The constant is rounded down.
    fn difference(&self) -> Difference {
        let [mut plus, mut minus] = [Term::ZERO; 2];
        let summands = self.summands.iter().map(|it| (&it.factor, &it.term));
        for (factor, term) in summands.chain([(&self.constant, &Term::ONE)]) {
            let side = match factor.is_negative() {
                true => &mut minus,
                false => &mut plus,
            };
            let multiple = Function::Times(factor.floor().unsigned_abs()).of([term.clone()]);
            *side = Function::Add.of([side.clone(), multiple]);
        }
        Difference { plus, minus }
    }

    /// The floor of its numerator, with no φ in it.
    fn floor_of_numerator(&self, facts: &Facts) -> Self {
        if !self.has_phi() {
            let mut numerator = self.numerator();
            (numerator.constant, numerator.least) = (numerator.constant.floor().into(), None);
            return numerator;
        }
        let [plain, phi] = self.numerator().parts();
        let floor_phi = |term| Self::from(Function::FloorPhi.of([term]));
        let whole = phi.difference();
        if facts.order(&whole.minus, &whole.plus) {
            return plain.plus(&floor_phi(whole.term()));
        }
        // As φ is irrational, ⌊−φx⌋ is −⌊φx⌋ − 1 for every x from 1.
        let below = Function::Excess.of([whole.minus.clone(), whole.plus.clone()]);
        let rounding = Function::Min.of([below.clone(), Term::ONE]);
        let negative = plain.minus(&floor_phi(below)).minus(&rounding.into());
        match whole.plus.is_zero() {
            true => negative,
            false => negative.plus(&floor_phi(Function::Excess.of([whole.plus, whole.minus]))),
        }
    }

    pub fn floor(&self, facts: &Facts) -> Self {
        let (numerator, divisor) = (self.floor_of_numerator(facts), self.denominator());
        if divisor.is_one() {
            return numerator;
        }
        let whole = numerator.difference();
        let quotient = |term| Self::from(Function::Quotient(divisor.clone()).of([term]));
        match facts.order(&whole.minus, &whole.plus) {
            true => quotient(whole.term()),
            false => quotient(whole.raised(&divisor)).minus(&whole.minus.into()),
        }
    }

    pub fn ceil(&self, facts: &Facts) -> Self {
        let (numerator, divisor) = (self.negated().floor_of_numerator(facts), self.denominator());
        let slack = Self::from(Golden::from(&divisor - 1u8));
        slack.minus(&numerator).over(&divisor).floor(facts)
    }

    /// It has the sign of `modulus`, which is not 0.
    pub fn remainder(&self, modulus: &Golden, facts: &Facts) -> Self {
        if modulus.is_negative() {
            return self.negated().remainder(&-modulus, facts).negated();
        }
        let scale = common_denominator(self.factors().chain([modulus]));
        let scaled = self.times(&scale.clone().into());
        if self.has_phi() || !modulus.is_rational() || !is_whole(&scaled.constant) {
            let multiple = self.times(&modulus.inverse()).floor(facts).times(modulus);
            return self.minus(&multiple).not_negative();
        }
        let modulus = (&modulus.plain * RBig::from(scale.clone())).floor();
        let (whole, modulus) = (scaled.difference(), modulus.unsigned_abs());
        let dividend = match facts.order(&whole.minus, &whole.plus) {
            true => whole.term(),
            false => whole.raised(&modulus),
        };
        Self::from(Function::Remainder(modulus).of([dividend])).over(&scale)
    }

    /// The least number that makes all of `sums` whole, if there is a small one.
    pub fn whole_scale(sums: &[Self]) -> Option<UBig> {
        let numbers = || {
            sums.iter()
                .flat_map(|it| it.factors().chain([&it.constant]))
        };
        let scale = common_denominator(numbers());
        (numbers().all(Golden::is_rational) && scale <= LARGE_FACTOR.into()).then_some(scale)
    }

    /// It times such a `scale`.
    pub fn scaled_difference(&self, scale: &UBig) -> Difference {
        self.times(&scale.clone().into()).difference()
    }

    pub fn has_open(&self) -> bool {
        self.summands.iter().any(|it| it.is_open)
    }

    /// `function`, which is the minimum or the maximum, of it and `other`, unless they have φ in them.
    pub fn extreme(&self, function: Function, other: &Self) -> Option<Self> {
        let scale = Self::whole_scale(&[self.clone(), other.clone()])?;
        let [a, b] = [self, other].map(|it| it.scaled_difference(&scale));
        let raised = |own: &Difference, other: &Difference| {
            Function::Add.of([own.plus.clone(), other.minus.clone()])
        };
        let best = Self::from(function.of([raised(&a, &b), raised(&b, &a)]));
        Some(
            best.minus(&a.minus.into())
                .minus(&b.minus.into())
                .over(&scale),
        )
    }

    /// Its absolute value, unless it has φ in it.
    pub fn abs(&self) -> Option<Self> {
        let is_plain = !self.has_phi() && is_whole(&self.numerator().constant);
        let Difference { plus, minus } = is_plain.then(|| self.numerator().difference())?;
        let both = [Function::Max, Function::Min].map(|it| it.of([plus.clone(), minus.clone()]));
        Some(Self::from(Function::Subtract.of(both)).over(&self.denominator()))
    }

    /// It as a natural number, which it is where that is defined.
    pub fn natural(&self, facts: &Facts) -> Partial<Term> {
        if self.has_phi() {
            let [plain, phi] = self.parts();
            let is_rational = phi.against_zero(Comparison::EQUAL, facts);
            return plain.natural(facts).after(is_rational);
        }
        let (numerator, divisor) = (self.numerator(), self.denominator());
        let whole = numerator.difference();
        let mut defined = Formula::Constant(is_whole(&numerator.constant));
        if !facts.order(&whole.minus, &whole.plus) {
            let is_possible = Formula::Constant(!self.summands.is_empty());
            defined =
                (defined.and(is_possible)).and(whole.minus.clone().at_most(whole.plus.clone()));
        }
        if !divisor.is_one() {
            let remainder = Function::Remainder(divisor.clone()).of([whole.term()]);
            defined = defined.and(remainder.equals(Term::ZERO));
        }
        let value = Function::Quotient(divisor).of([whole.term()]);
        Partial { value, defined }
    }

    /// It as a natural number, if it is sure to be one.
    pub fn surely_natural(&self, facts: &Facts) -> Option<Term> {
        let Partial { value, defined } = self.natural(facts);
        (defined == Formula::TRUE).then_some(value)
    }

    /// Whether it is `comparison` 0. What is subtracted goes to the right side.
    pub fn against_zero(&self, comparison: Comparison, facts: &Facts) -> Formula {
        let [less, equal, greater] = [Less, Equal, Greater].map(|it| comparison.accepts(it));
        let compare = |whole: &Self, comparison| {
            let Difference { plus, minus } = whole.difference();
            plus.compared(comparison, minus)
        };
        if self.summands.is_empty() {
            return Formula::Constant(comparison.accepts(self.constant.cmp(&Golden::default())));
        } else if let Some(divisor) = self.large_common_divisor() {
            return self
                .numerator()
                .over(&divisor)
                .against_zero(comparison, facts);
        } else if !self.has_phi() && is_whole(&self.numerator().constant) {
            return compare(&self.numerator(), comparison);
        }
        match (less == greater, equal == greater) {
            (true, _) => {
                let is_zero = match self.has_phi() {
                    true => (self.parts().iter())
                        .map(|it| it.against_zero(Comparison::EQUAL, facts))
                        .fold(Formula::TRUE, Formula::and),
                    false => Formula::FALSE,
                };
                if equal { is_zero } else { !is_zero }
            }
            // A number is below 0 exactly when its floor is.
            (false, true) => compare(&self.floor_of_numerator(facts), comparison),
            (false, false) => {
                let ceiling = self.negated().floor_of_numerator(facts).negated();
                compare(&ceiling, comparison)
            }
        }
    }
}
