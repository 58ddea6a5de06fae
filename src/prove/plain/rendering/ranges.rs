//! The functions over a range, as quantifiers.

use std::slice::from_ref;

use super::{Rendered, Renderer};
use crate::expr::{self, Comparison, Fold, Number, Ranged, Span, Truth, Typed};
use crate::prove::plain::cases::{Cases, Choice, Condition, Quantity, Value, either};
use crate::prove::plain::formula::{Counting, Formula, Function, Shared, Term, Variable};
use crate::prove::plain::linear::{Linear, Partial};

/// A range with its condition.
struct Walk {
    /// One, or if the range may hold negative numbers, two: one is 0, and the value is their difference.
    variables: Vec<Variable>,
    inside: Formula,
    /// The range ends at `inf`.
    is_endless: Formula,
    body: Condition,
    /// The bounds have values, and the range does not start at an infinity.
    starts: Formula,
}

fn value_of(variables: &[Variable]) -> Linear {
    let each = variables.iter().map(|it| Linear::from(Term::from(it)));
    each.reduce(|plus, minus| plus.minus(&minus))
        .expect("a range has a variable")
}

impl Walk {
    fn hits(&self) -> Formula {
        self.inside.clone().and(self.body.value.clone())
    }

    /// Some value that meets the condition is `comparison` the value of its variables.
    fn has_hit(&self, comparison: Comparison) -> Formula {
        let others = Vec::from_iter(self.variables.iter().map(|it| Variable::new(it.as_str())));
        let terms = Vec::from_iter(others.iter().map(Term::from));
        let gap = value_of(&others).minus(&value_of(&self.variables));
        let hits = self.hits().with(&self.variables, &terms);
        hits.and(gap.against_zero(comparison, &Default::default()))
            .for_some(&others)
    }

    /// Infinitely many values meet the condition.
    fn never_ends(&self) -> Formula {
        let is_passed = self.has_hit(Comparison::GREATER);
        self.is_endless
            .clone()
            .and(is_passed.for_every(&self.variables))
    }

    /// It has a value if the body has one wherever it is reached, which is not where `excuse` holds.
    fn defined(&self, excuse: impl FnOnce() -> Formula) -> Formula {
        let mut defined = self.body.defined.clone();
        if defined != Formula::TRUE {
            defined = defined.or(excuse());
        }
        let throughout = self
            .inside
            .clone()
            .implies(defined)
            .for_every(&self.variables);
        self.starts.clone().and(throughout)
    }
}

impl Renderer<'_> {
    fn walk(&mut self, ranged: &Ranged, body: &Truth) -> Rendered<Walk> {
        let [from, to] = [
            self.quantity(&ranged.bounds[0])?,
            self.quantity(&ranged.bounds[1])?,
        ];
        let starts = self.truth_from(&[from.clone(), to.clone()], |_, bounds| {
            let [from, to] = [0, 1].map(|it| bounds[it].stand_in());
            let starts = Formula::Constant(!from.is_infinite() || from > to);
            Ok(Partial::total(Formula::TRUE).after(starts))
        })?;
        let negative_starts = self.each_case(from_ref(&from), |this, from| {
            let first = from[0].finite().map(|it| it.ceil(&this.facts));
            Ok(Partial::total(first.is_some_and(|it| {
                it.surely_natural(&this.facts).is_none()
            })))
        })?;
        let mut variables = vec![Variable::new(&ranged.name)];
        let mut inside = Formula::TRUE;
        if negative_starts.value.0.iter().any(|it| it.value) {
            variables.push(Variable::new(format!("minus_{}", ranged.name)));
            let are_zero = variables.iter().map(|it| Term::from(it).equals(Term::ZERO));
            inside = are_zero.fold(Formula::FALSE, Formula::or);
        }
        let variable = Quantity::of(value_of(&variables));
        if from.constant() != Some(&Number::Small(0)) {
            inside = inside.and(
                self.compare(&[from, variable.clone()], Comparison::AT_MOST)?
                    .value,
            );
        }
        let ends = [variable.clone(), to.clone()];
        inside = inside.and(self.compare(&ends, Comparison::AT_MOST)?.value);
        let endless = [to, Quantity::of(Value::Constant(Number::Infinity))];
        let is_endless = self.compare(&endless, Comparison::EQUAL)?.value;

        let name = expr::Variable::Bound(ranged.name.clone());
        self.frame.meanings.push((name, variable));
        let body = self.assuming(&inside, |it| it.condition(body));
        self.frame.meanings.pop();
        Ok(Walk {
            variables,
            inside,
            is_endless,
            body: body?,
            starts: starts.defined,
        })
    }

    fn search(&mut self, ranged: &Ranged) -> Rendered<Walk> {
        let Typed::Truth(body) = &ranged.body else {
            unreachable!("only a sum has a term")
        };
        self.walk(ranged, body)
    }

    /// `any` or `all`.
    pub(super) fn quantified(&mut self, ranged: &Ranged) -> Rendered<Condition> {
        let mut walk = self.search(ranged)?;
        let value = if ranged.fold == Fold::All {
            let each = walk.inside.clone().implies(walk.body.value.clone());
            // It is a failure that ends this search.
            walk.body.value = !walk.body.value;
            each.for_every(&walk.variables)
        } else {
            walk.hits().for_some(&walk.variables)
        };
        let defined = walk.defined(|| walk.has_hit(Comparison::LESS));
        Ok(Partial { value, defined })
    }

    /// One whose value is a number.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn folded(&mut self, ranged: &Ranged) -> Rendered<Quantity> {
        let no_form = || ranged.span.fault("it has no plain form");
        match ranged.fold {
            Fold::Least | Fold::Greatest => self.first(ranged),
            Fold::Count => self
                .search(ranged)
                .and_then(|it| self.count(&it, ranged.span)),
            Fold::Sum => {
                let Typed::Term(expr::Term::If(choice)) = &ranged.body else {
                    return Err(no_form());
                };
                let sides = [
                    self.quantity(&choice.then)?,
                    self.quantity(&choice.otherwise)?,
                ];
                if sides.each_ref().map(Quantity::constant)
                    != [1, 0].map(Number::Small).each_ref().map(Some)
                {
                    return Err(no_form());
                }
                let walk = self.walk(ranged, &choice.condition)?;
                self.count(&walk, ranged.span)
            }
            Fold::Density => Err(no_form()),
            Fold::Any | Fold::All => unreachable!("it is true or false"),
        }
    }

    fn first(&mut self, ranged: &Ranged) -> Rendered<Quantity> {
        let walk = self.search(ranged)?;
        let (earlier, if_none, is_topless) = match ranged.fold == Fold::Least {
            true => (Comparison::LESS, Number::Infinity, Formula::FALSE),
            false => (
                Comparison::GREATER,
                Number::MinusInfinity,
                walk.is_endless.clone(),
            ),
        };
        let (variables, constant) = (&walk.variables, |it| Cases::only(Value::Constant(it)));
        let is_first = walk.hits().and(!walk.has_hit(earlier));
        let choice = Choice::new()
            .or(variables, is_first, Cases::only(value_of(variables).into()))
            .or(&[], !walk.hits().for_some(variables), constant(if_none))
            .or(
                &[],
                is_topless.clone().and_also(&walk.never_ends()),
                constant(Number::Infinity),
            );
        Ok(Partial {
            value: choice.cases,
            defined: walk.defined(|| (!is_topless).and(walk.has_hit(earlier))),
        })
    }

    fn count(&mut self, walk: &Walk, span: Span) -> Rendered<Quantity> {
        let variable = Variable::new(walk.variables[0].as_str());
        let hits = |values: &[Term]| walk.hits().with(&walk.variables, values);
        let own = Term::from(&variable);
        let mut halves = vec![hits(&[own.clone(), Term::ZERO])];
        if walk.variables.len() == 2 {
            halves.push(Term::ONE.at_most(own.clone()).and(hits(&[Term::ZERO, own])));
        }
        let mut total = Linear::from(Term::ZERO);
        for half in halves {
            let parameters = half.clone().for_some(from_ref(&variable)).free_variables();
            let arguments = Vec::from_iter(parameters.iter().map(Term::from));
            let count = self.counting(parameters, variable.clone(), half, span)?;
            total = total.plus(&Linear::open(count.of(arguments)));
        }
        let infinite = Cases::only(Value::Constant(Number::Infinity));
        Ok(Partial {
            value: either(walk.never_ends(), infinite, Cases::only(total.into())),
            defined: walk.defined(|| Formula::FALSE),
        })
    }

    pub(super) fn counting(
        &self,
        parameters: Vec<Variable>,
        variable: Variable,
        condition: Formula,
        span: Span,
    ) -> Rendered<Function> {
        self.refuse_in_lean(
            span,
            "Lean is given no counts, though `any` and `z` can often say the same",
        )?;
        let counting = Counting {
            text: span.of(&self.frame.text).into(),
            parameters,
            variable,
            condition,
        };
        Ok(Function::Count(Shared::new(counting), None))
    }
}
