//! A number of the language as a list of cases, in each of which it is a constant or a linear sum.

use std::slice::from_ref;

use super::formula::{Formula, Relation, Shared, Term, Variable};
use super::linear::{Linear, Partial};
use crate::expr::{Comparison, Number};

#[derive(Clone)]
pub(super) enum Value {
    /// It may be infinite.
    Constant(Number),
    /// It has a summand.
    Sum(Linear),
}

/// Where it is defined, just one of its cases applies.
pub(super) type Quantity = Partial<Cases<Value>>;
/// Whether a part of a claim holds.
pub(super) type Condition = Partial<Formula>;

#[derive(Clone)]
pub(super) struct Cases<T>(pub Vec<Case<T>>);

#[derive(Clone)]
pub(super) struct Case<T> {
    /// Each may speak of the variables of those before it.
    pub premises: Vec<Shared<Premise>>,
    pub value: T,
}

/// Where its case applies, `formula` holds for just one value of each of `variables`, and elsewhere for none.
pub(super) struct Premise {
    /// Two premises with the same one exclude each other.
    choice: Shared<()>,
    variables: Vec<Variable>,
    pub formula: Formula,
}

impl From<Linear> for Value {
    fn from(sum: Linear) -> Self {
        match sum.summands.is_empty() {
            true => Self::Constant(sum.constant.into()),
            false => Self::Sum(sum),
        }
    }
}

impl From<Term> for Value {
    fn from(term: Term) -> Self {
        Linear::from(term).into()
    }
}

impl Value {
    pub fn constant(&self) -> Option<&Number> {
        match self {
            Self::Constant(number) => Some(number),
            Self::Sum(_) => None,
        }
    }

    pub fn finite(&self) -> Option<Linear> {
        match self {
            Self::Constant(number) => number.golden().map(Linear::from),
            Self::Sum(sum) => Some(sum.clone()),
        }
    }

    /// What may take its place beside an infinity, for which one finite number is as good as another.
    pub fn stand_in(&self) -> Number {
        self.constant().cloned().unwrap_or(Number::Small(1))
    }
}

impl Quantity {
    pub fn of(value: impl Into<Value>) -> Self {
        Self::total(Cases::only(value.into()))
    }

    pub fn undefined() -> Self {
        Self::total(Cases(Vec::new())).after(Formula::FALSE)
    }

    /// What the evaluator's arithmetic made of some constants.
    pub fn computed<E>(number: Result<Number, E>) -> Self {
        number.map_or_else(|_| Self::undefined(), |it| Self::of(Value::Constant(it)))
    }

    /// Its value, if it has just one case.
    pub fn only(&self) -> Option<&Value> {
        match &self.value.0[..] {
            [only] if only.premises.is_empty() => Some(&only.value),
            _ => None,
        }
    }

    pub fn constant(&self) -> Option<&Number> {
        self.only()?.constant()
    }

    pub fn size(&self) -> usize {
        let of_case = |case: &Case<Value>| {
            let summands = case.value.finite().into_iter().flat_map(|it| it.summands);
            let premises = case.premises.iter().map(|it| it.formula.size());
            1 + summands
                .map(|it| it.term.size())
                .chain(premises)
                .sum::<usize>()
        };
        self.defined.size() + self.value.0.iter().map(of_case).sum::<usize>()
    }
}

/// A list of cases that exclude each other, as it is made.
pub(super) struct Choice {
    identity: Shared<()>,
    pub cases: Cases<Value>,
}

impl Choice {
    pub fn new() -> Self {
        let (identity, cases) = (Shared::new(()), Cases(Vec::new()));
        Self { identity, cases }
    }

    /// Where `formula` holds for some values of `variables`, these cases go on.
    pub fn or(mut self, variables: &[Variable], formula: Formula, then: Cases<Value>) -> Self {
        let first = match formula {
            Formula::Constant(false) => return self,
            Formula::Constant(true) => Vec::new(),
            _ => vec![Shared::new(Premise {
                choice: self.identity.clone(),
                variables: variables.to_vec(),
                formula,
            })],
        };
        self.cases.0.extend(then.given(&first));
        self
    }
}

pub(super) fn either(test: Formula, then: Cases<Value>, otherwise: Cases<Value>) -> Cases<Value> {
    let choice = Choice::new().or(&[], test.clone(), then);
    choice.or(&[], !test, otherwise).cases
}

impl Cases<Value> {
    /// The one number for which `graph` holds of `variable`, or `otherwise` if there is none.
    pub fn solving(variable: &Variable, graph: Formula, otherwise: Option<Number>) -> Self {
        let (variables, value) = ([variable.clone()], Term::from(variable));
        let none = !graph.clone().for_some(&variables);
        let choice = Choice::new().or(&variables, graph, Self::only(value.into()));
        match otherwise {
            Some(number) => choice.or(&[], none, Self::only(Value::Constant(number))),
            None => choice,
        }
        .cases
    }

    /// With one case for all that are plain fractions: two new variables, and their difference.
    pub fn gathered(self) -> Self {
        let plain = |case: &Case<Value>| case.value.finite().filter(|it| !it.has_open());
        let sums = Vec::from_iter(self.0.iter().filter_map(plain));
        let Some(scale) = Linear::whole_scale(&sums).filter(|_| sums.len() > 1) else {
            return self;
        };
        let (variables, mut graph, mut rest) =
            (["u", "v"].map(Variable::new), Formula::FALSE, Vec::new());
        let [plus, minus] = variables.each_ref().map(Term::from);
        let is_signed = sums
            .iter()
            .any(|it| !it.scaled_difference(&scale).minus.is_zero());
        for case in self.0 {
            let Some(whole) = plain(&case).map(|it| it.scaled_difference(&scale)) else {
                rest.push(case);
                continue;
            };
            let second = if is_signed {
                minus.clone().equals(whole.minus)
            } else {
                Formula::TRUE
            };
            graph = graph.or(case.applies_and(plus.clone().equals(whole.plus).and(second)));
        }
        let value = Linear::from(plus).minus(&if is_signed { minus } else { Term::ZERO }.into());
        let all = Choice::new().or(&variables, graph, Self::only(value.over(&scale).into()));
        Self([all.cases.0, rest].concat())
    }
}

impl Case<Value> {
    /// Gives each long summand a variable. A floor or an absolute value mentions its argument more
    /// than once, so nested ones would double at each step.
    pub fn shorten(&mut self) {
        const LONG: usize = 30;
        let Value::Sum(sum) = &mut self.value else {
            return;
        };
        for summand in sum
            .summands
            .iter_mut()
            .filter(|it| !it.is_open && it.term.size() > LONG)
        {
            let variable = Variable::new("v");
            let term = std::mem::replace(&mut summand.term, Term::from(&variable));
            self.premises.push(Shared::new(Premise {
                choice: Shared::new(()),
                formula: Term::from(&variable).equals(term),
                variables: vec![variable],
            }));
        }
    }
}

impl<T> Cases<T> {
    pub fn only(value: T) -> Self {
        let premises = Vec::new();
        Self(vec![Case { premises, value }])
    }

    /// Those that can go with `earlier` premises, with these before their own.
    pub fn given(self, earlier: &[Shared<Premise>]) -> impl Iterator<Item = Case<T>> {
        self.0.into_iter().filter_map(move |case| {
            let mut premises = earlier.to_vec();
            for premise in case.premises {
                match premises.iter().find(|it| it.choice == premise.choice) {
                    Some(same) if *same == premise => {}
                    Some(_) => return None,
                    None => premises.push(premise),
                }
            }
            Some(Case { premises, ..case })
        })
    }
}

impl<T> Case<T> {
    /// The case applies, and `formula` holds in it.
    pub fn applies_and(&self, formula: Formula) -> Formula {
        let within = |body, premise: &Shared<Premise>| {
            premise
                .at_value_in(&body)
                .unwrap_or_else(|| (premise.formula.clone().and(body)).for_some(&premise.variables))
        };
        self.premises.iter().rev().fold(formula, within)
    }

    /// If the case applies, `formula` holds in it.
    pub fn requires(&self, formula: Formula) -> Formula {
        let within = |body, premise: &Shared<Premise>| {
            (premise.formula.clone().implies(body)).for_every(&premise.variables)
        };
        self.premises.iter().rev().fold(formula, within)
    }
}

impl Premise {
    /// If `body` only gives its variable a value, the premise for that value.
    fn at_value_in(&self, body: &Formula) -> Option<Formula> {
        let (Formula::Holds(Relation::Compare(Comparison::EQUAL), sides), [variable]) =
            (body, &self.variables[..])
        else {
            return None;
        };
        let own = sides.iter().position(|it| *it == variable.into())?;
        let value = Some(&sides[1 - own]).filter(|it| it.size() == 1 && !it.mentions(variable))?;
        Some(self.formula.with(&self.variables, from_ref(value)))
    }
}

impl Cases<Formula> {
    /// That of the case that applies, in the shorter of the two ways to say so.
    pub fn merged(&self) -> Formula {
        let some = self.0.iter().map(|it| it.applies_and(it.value.clone()));
        let every = self.0.iter().map(|it| it.requires(it.value.clone()));
        let some = some.fold(Formula::FALSE, Formula::or);
        std::cmp::min_by_key(some, every.fold(Formula::TRUE, Formula::and), Formula::size)
    }
}
