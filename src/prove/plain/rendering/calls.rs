//! The functions of the game, and of digits.

use std::slice::from_ref;

use super::{Frame, Rendered, Renderer};
use crate::expr::{self, Call, Comparison, Expression, Number, Question, Role, Scope, Span, Typed};
use crate::game::Opening;
use crate::prove::plain::cases::{Cases, Condition, Quantity, Value, either};
use crate::prove::plain::formula::{Cut, Formula, Function, Relation, Term, Variable};
use crate::prove::plain::linear::{Linear, Partial};

#[deny(clippy::wildcard_enum_match_arm)]
impl Renderer<'_> {
    pub(super) fn predicate(&mut self, call: &Call) -> Rendered<Condition> {
        let relation = [
            (expr::Function::IsFibonacci, Relation::IsFibonacci),
            (expr::Function::Ask(Question::Wins), Relation::Wins),
            (
                expr::Function::Ask(Question::SharedWins),
                Relation::SharedWins,
            ),
        ];
        let (_, relation) = (relation.into_iter().find(|it| it.0 == call.function))
            .ok_or_else(|| call.span.fault("it has no plain form"))?;
        let arguments = self.arguments_of(call)?;
        self.truth_from(&arguments, |this, values| {
            Ok(this
                .terms_of(call, values)
                .map(|it| relation.clone().of(it)))
        })
    }

    pub(super) fn call(&mut self, call: &Call) -> Rendered<Quantity> {
        let expr::Function::Ask(question) = call.function else {
            return self.function(call);
        };
        let arguments = self.arguments_of(call)?;
        self.number_from(&arguments, |this, values| {
            let Partial { value, defined } = this.terms_of(call, values);
            match defined == Formula::FALSE {
                true => Ok(Quantity::undefined()),
                false => Ok(this.answer(question, value, call.span)?.after(defined)),
            }
        })
    }

    fn answer(&mut self, question: Question, terms: Vec<Term>, span: Span) -> Rendered<Quantity> {
        let solving = |relation: Relation, known: &[Term], name: &str| {
            let variable = Variable::new(name);
            let graph = relation.of([known, &[Term::from(&variable)]].concat());
            Partial::total(Cases::solving(&variable, graph, Some(Number::Infinity)))
        };
        let second = terms.get(1).and_then(|it| match it {
            Term::Number(number) => u32::try_from(number).ok(),
            Term::Variable(_) | Term::Apply(..) => None,
        });
        Ok(match question {
            Question::LeastTake => solving(Relation::LeastTake, &terms, "t"),
            Question::SharedLeastTake => solving(Relation::SharedLeastTake, &terms, "t"),
            Question::Remoteness => Quantity::of(Function::Remoteness.of(terms)),
            Question::Grundy => {
                let is_limit = self.setting.lemmas.game().allow.is_none();
                let limit = second.filter(|&it| is_limit && self.tells_values_below(it));
                let cut = limit.map_or(Cut::ByGame, Cut::ByLimit);
                Quantity::of(Linear::open(Function::Grundy(cut).of(terms)))
            }
            Question::Part => match second {
                Some(0) => Quantity::undefined(),
                Some(index) => solving(Relation::Part(index.into()), &terms[..1], "p"),
                None => return Err(span.fault("the index of a part must be a constant")),
            },
            Question::Summands => {
                let [number, part] = ["x", "p"].map(Variable::new);
                let is_part = Relation::HasPart.of([&number, &part].map(Term::from));
                let count = self.counting(vec![number], part, is_part, span)?;
                Quantity::of(Linear::open(count.of(terms)))
            }
            Question::LosingOpening => return Err(span.fault("it has no plain form")),
            Question::Wins | Question::SharedWins => unreachable!("it is true or false"),
        })
    }

    /// With the limit of the opening, if none is given.
    fn arguments_of(&mut self, call: &Call) -> Rendered<Vec<Quantity>> {
        let mut arguments = self.quantities(&call.arguments)?;
        if let ([pile], Some(Role::Limit)) = (&arguments[..], call.function.role_of(1, 2)) {
            let limit = self.number_from(from_ref(pile), |this, pile| {
                let Partial { value, defined } = this.naturals(pile);
                let (pile, opening) = (value[0].clone(), &this.setting.lemmas.opening);
                let limit = match opening {
                    _ if defined == Formula::FALSE => Quantity::undefined(),
                    Some(opening) => this.first_limit(opening, pile).map_err(|fault| {
                        call.span
                            .fault(format!("in the opening {opening}, {}", fault.reason()))
                    })?,
                    None if this.facts.order(&Term::ONE, &pile) => {
                        Quantity::of(Function::Subtract.of([pile, Term::ONE]))
                    }
                    None => Quantity::of(Function::Excess.of([pile, Term::ONE])),
                };
                Ok(limit.after(defined))
            })?;
            arguments.push(limit);
        }
        Ok(arguments)
    }

    /// As a limit, `inf` is the largest pile.
    fn terms_of(&self, call: &Call, values: &[Value]) -> Partial<Vec<Term>> {
        let (last, piles) = values.split_last().expect("every function has an argument");
        let is_limit = call.function.role_of(piles.len(), values.len()) == Some(Role::Limit)
            && !self.setting.lemmas.game().has_memory();
        if !is_limit || last.constant() != Some(&Number::Infinity) {
            return self.naturals(values);
        }
        self.naturals(piles).map(|mut terms| {
            terms.extend(
                terms
                    .iter()
                    .cloned()
                    .reduce(|a, b| Function::Max.of([a, b])),
            );
            terms
        })
    }

    fn first_limit(&mut self, opening: &Opening, pile: Term) -> Rendered<Quantity> {
        let formula = Expression::parse(&opening.to_string(), Scope::Opening);
        let formula = formula.map_err(|why| Span::default().fault(why))?;
        let Typed::Term(term) = &formula.root else {
            unreachable!("an opening is a number")
        };
        let has_stones = pile.clone().compared(Comparison::UNEQUAL, Term::ZERO);
        let is_sure = self.facts.order(&Term::ONE, &pile);
        let frame = Frame::new(&formula.text, [Quantity::of(pile)]);
        let limit = self.within_frame(frame, |it| it.quantity(term))?;
        let mut limit = self.rounded(limit, Linear::floor)?;
        let is_natural = |this: &Self, limit: &Quantity| {
            let sum = limit.only().and_then(Value::finite);
            sum.is_some_and(|it| it.surely_natural(&this.facts).is_some())
        };
        if !self.setting.lemmas.game().has_memory() && !is_natural(self, &limit) {
            limit = self.extreme(false, [limit, Quantity::of(Term::ZERO)])?;
        }
        if is_sure || limit.defined == Formula::TRUE && is_natural(self, &limit) {
            return Ok(limit);
        }
        // The opening of an empty pile is never evaluated.
        Ok(Partial {
            defined: has_stones.clone().implies(limit.defined),
            value: either(has_stones, limit.value, Cases::only(Term::ZERO.into())),
        })
    }
}
