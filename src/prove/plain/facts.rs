//! What is known where a part of a claim is reached, and which inequalities follow from it.
//!
//! It spares a reader conditions such as k ≤ n within a range that ends at n. To find nothing is
//! always safe. The method is Fourier and Motzkin's.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::collections::BTreeMap;
use std::slice::from_ref;

use dashu_int::IBig;

use super::formula::{Formula, Function, Quantifier, Relation, Term};
use crate::expr::{Comparison, Connective};

/// Elimination can square their number at each step.
const MOST_INEQUALITIES: usize = 300;
/// Past this many, the facts from further out are left aside.
const MOST_UNKNOWNS: usize = 20;

#[derive(Clone, Default)]
pub(super) struct Facts(pub Vec<Formula>);

impl Facts {
    /// Whether `small` ≤ `large` follows.
    pub fn order(&self, small: &Term, large: &Term) -> bool {
        if let (Term::Number(small), Term::Number(large)) = (small, large) {
            return small <= large;
        }
        let mut system = System::default();
        system.add(large, small, 1);
        (self.0.iter().rev()).for_each(|fact| system.assume(fact, true));
        system.has_no_solution()
    }

    /// `condition` without the parts that follow.
    pub fn rest_of(&self, condition: &Formula) -> Formula {
        match condition {
            Formula::Holds(Relation::Compare(Comparison::AT_MOST), sides)
                if self.order(&sides[0], &sides[1]) =>
            {
                Formula::TRUE
            }
            Formula::Logic(Connective::Implies, sides) => {
                let more = Self([&self.0[..], &sides[..1]].concat());
                sides[0].clone().implies(more.rest_of(&sides[1]))
            }
            Formula::Logic(connective @ (Connective::And | Connective::Or), sides) => {
                (self.rest_of(&sides[0])).joined(*connective, self.rest_of(&sides[1]))
            }
            Formula::Quantified(Quantifier::Every, variable, body) => {
                self.rest_of(body).for_every(from_ref(variable))
            }
            _ => condition.clone(),
        }
    }
}

/// A sum that is at least 0. It has a factor for each unknown, and a constant under `None`.
type Inequality = BTreeMap<Option<usize>, IBig>;

#[derive(Default)]
struct System {
    unknowns: Vec<Term>,
    inequalities: Vec<Inequality>,
}

impl System {
    fn assume(&mut self, fact: &Formula, is_true: bool) {
        match (fact, is_true) {
            _ if self.unknowns.len() > MOST_UNKNOWNS => {}
            (Formula::Not(operand), _) => self.assume(operand, !is_true),
            (Formula::Logic(Connective::And, sides), true)
            | (Formula::Logic(Connective::Or, sides), false) => {
                sides.iter().for_each(|it| self.assume(it, is_true));
            }
            (Formula::Holds(Relation::Compare(comparison), sides), _) => {
                let may_be = |ordering| comparison.accepts(ordering) == is_true;
                let gap = u8::from(!may_be(Equal));
                for (ordering, [a, b]) in [(Greater, [0, 1]), (Less, [1, 0])] {
                    // No number is less than 0.
                    if !may_be(ordering) || sides[a].is_zero() {
                        self.add(&sides[a], &sides[b], gap);
                    }
                }
            }
            _ => {}
        }
    }

    /// `small` + `gap` ≤ `large`.
    fn add(&mut self, small: &Term, large: &Term, gap: u8) {
        let mut sum = Inequality::from([(None, -IBig::from(gap))]);
        self.add_to(&mut sum, large, &IBig::ONE);
        self.add_to(&mut sum, small, &IBig::NEG_ONE);
        self.inequalities.push(sum);
    }

    fn add_to(&mut self, sum: &mut Inequality, term: &Term, factor: &IBig) {
        match term {
            Term::Number(number) => *sum.entry(None).or_default() += factor * number,
            Term::Apply(Function::Add, sides) => {
                sides.iter().for_each(|it| self.add_to(sum, it, factor));
            }
            Term::Apply(Function::Times(by), only) => self.add_to(sum, &only[0], &(factor * by)),
            _ => *sum.entry(Some(self.unknown(term))).or_default() += factor,
        }
    }

    fn unknown(&mut self, term: &Term) -> usize {
        if let Some(known) = self.unknowns.iter().position(|it| it == term) {
            return known;
        }
        let new = self.unknowns.len();
        self.unknowns.push(term.clone());
        self.add(&Term::ZERO, term, 0);
        let Term::Apply(function, arguments) = term else {
            return new;
        };
        match (function, &arguments[..]) {
            (Function::Subtract | Function::Excess, [a, b]) => {
                let whole = Function::Add.of([term.clone(), b.clone()]);
                self.add(a, &whole, 0);
                // Whatever stands in a fact has been reached, so a difference there is exact.
                let is_exact = *function == Function::Subtract;
                self.add(if is_exact { &whole } else { term }, a, 0);
            }
            (Function::Quotient(by), [a]) => {
                self.add(&Function::Times(by.clone()).of([term.clone()]), a, 0);
            }
            (Function::Remainder(_), [a]) => self.add(term, a, 0),
            (Function::FloorPhi, [a]) => self.add(a, term, 0),
            (Function::Min, both) => both.iter().for_each(|it| self.add(term, it, 0)),
            (Function::Max, both) => both.iter().for_each(|it| self.add(it, term, 0)),
            _ => {}
        }
        new
    }

    fn has_no_solution(self) -> bool {
        let mut all = self.inequalities;
        for unknown in (0..self.unknowns.len()).rev().map(Some) {
            let factor = |sum: &Inequality| sum.get(&unknown).cloned().unwrap_or_default();
            let with_sign = |sign| {
                all.iter()
                    .filter(move |it| factor(it).cmp(&IBig::ZERO) == sign)
            };
            let mut next = Vec::from_iter(with_sign(Equal).cloned());
            let pairs = with_sign(Greater).flat_map(|a| with_sign(Less).map(move |b| (a, b)));
            for (a, b) in pairs.take(MOST_INEQUALITIES.saturating_sub(next.len())) {
                let mut sum = Inequality::new();
                for (side, scale) in [(a, -factor(b)), (b, factor(a))] {
                    for (key, value) in side {
                        *sum.entry(*key).or_default() += value * &scale;
                    }
                }
                next.push(sum);
            }
            all = next;
        }
        all.iter().any(|sum| sum[&None] < IBig::ZERO)
    }
}
