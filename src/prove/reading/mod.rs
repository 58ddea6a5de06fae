//! From a typed formula to a statement, or to the reason why automata cannot express it.
//!
//! It builds no automaton. A formula is first read as it stands. Only if that is refused are its
//! constant parts evaluated, and put into the definitions that they are given to.

mod arithmetic;
mod calls;
mod comparisons;
mod definitions;
mod precision;
mod premises;
mod ranges;

use std::collections::BTreeSet;
use std::rc::Rc;

use self::arithmetic::{exact, negated};
use self::definitions::Bodies;
use self::precision::Need;
use super::constants::{Constant, Evaluate, constant_part};
use super::digits::Demand;
use super::statement::{Condition, Folding, Premise, Provable, Quantity, Range, Statement};
use super::{Lemma, Lemmas};
use crate::automata::Numeration;
use crate::expr::{
    Arithmetic, Comparison, Connective, Evaluator, Expression, Fault, LongRange, Number, Part,
    Program, Scope, Span, Term, Truth, Typed, Variable,
};

/// The largest multiplier, divisor, modulus and index of a part. States grow as its square.
const LARGEST_FACTOR: u64 = 1000;

type Read<T> = Result<Rc<T>, Fault>;

/// A claim as automata can take it, or the place at which they cannot.
pub(crate) fn read_claim(
    claim: &Expression,
    lemmas: &Lemmas,
    evaluate: Evaluate,
) -> Result<Provable, Fault> {
    let Typed::Truth(truth) = &claim.root else {
        unreachable!("a claim is true or false")
    };
    let variables = match claim.vocabulary.variables() {
        Some(own) => own.len(),
        None => 1 + usize::from(Program::new(claim).mentions_limit),
    };
    let free =
        (0..variables).map(|place| (Variable::Free(place), Quantity::Variable(place).into()));
    let frame = Frame::new(free.collect(), variables);
    let read = |reader: &mut Reader| reader.condition(truth);
    Ok(Statement {
        variables,
        vocabulary: claim.vocabulary.clone(),
        ..Reader::read(frame, Scope::Claim.arithmetic(), lemmas, evaluate, read)?
    })
}

/// A condition on a move, in k, n and q; or a rule, as the statement that a fourth variable is the q
/// that the move leaves.
pub(super) fn read_about_move(formula: &Expression, lemmas: &Lemmas) -> Result<Provable, Fault> {
    let variable = |place| Rc::new(Quantity::Variable(place));
    let meanings = (0..3).map(|place| (Variable::Free(place), variable(place)));
    let (frame, variables) = (Frame::new(meanings.collect(), 4), 4);
    let equal = |sides| Rc::new(Condition::Compare(Comparison::EQUAL, sides));
    let read = |reader: &mut Reader| {
        let term = match &formula.root {
            Typed::Truth(truth) => return reader.condition(truth),
            Typed::Term(term) => term,
        };
        let mut reply = Rc::new(Quantity::Floor(reader.argument(term)?));
        if !lemmas.game().has_memory() {
            // As a limit, what is left is as good as `inf`.
            let is_infinite = equal([reply.clone(), Quantity::Constant(Number::Infinity).into()]);
            reply = Quantity::If(is_infinite, [variable(1), reply]).into();
        }
        Ok(equal([variable(3), reply]))
    };
    let evaluate = |program: &Program, at: &[Number]| Evaluator::new(program, &()).value_in(at);
    Ok(Statement {
        variables,
        ..Reader::read(frame, formula.scope.arithmetic(), lemmas, &evaluate, read)?
    })
}

pub(crate) fn read_range(
    long: &LongRange,
    lemmas: &Lemmas,
    evaluate: Evaluate,
) -> Result<Statement<Folding>, Fault> {
    let constant = |value: &Number| Rc::new(Quantity::Constant(value.clone()));
    let known = long
        .known
        .iter()
        .map(|(name, value)| (name.clone(), constant(value)));
    let frame = Frame::new(known.collect(), 0);
    Reader::read(frame, long.arithmetic, lemmas, evaluate, |reader| {
        reader.folding(
            long.ranged,
            Range::new(long.bounds.each_ref().map(constant)),
        )
    })
}

struct Reader<'a> {
    lemmas: &'a Lemmas,
    /// The arithmetic in which the evaluator would compute the formula's constants.
    constants: Arithmetic,
    /// Set in the second reading.
    evaluate: Option<Evaluate<'a>>,
    frame: Frame,
    bodies: Bodies,
    needs: BTreeSet<Lemma>,
    digits: Option<Demand>,
    has_evaluated_parts: bool,
}

/// The statement, or the definition, that is being read.
#[derive(Clone)]
struct Frame {
    /// What each variable in scope stands for.
    meanings: Vec<(Variable, Rc<Quantity>)>,
    /// The place of the variable of the next range.
    next_place: usize,
    premises: Vec<Premise>,
    /// Every argument of a function so far.
    arguments: Vec<Rc<Quantity>>,
}

impl Frame {
    fn new(meanings: Vec<(Variable, Rc<Quantity>)>, next_place: usize) -> Self {
        Self {
            meanings,
            next_place,
            premises: Vec::new(),
            arguments: Vec::new(),
        }
    }
}

impl<'a> Reader<'a> {
    fn read<T>(
        frame: Frame,
        constants: Arithmetic,
        lemmas: &'a Lemmas,
        evaluate: Evaluate<'a>,
        read: impl Fn(&mut Self) -> Result<T, Fault>,
    ) -> Result<Statement<T>, Fault> {
        let attempt = |evaluate| {
            let mut reader = Self {
                lemmas,
                constants,
                evaluate,
                frame: frame.clone(),
                bodies: Bodies::default(),
                needs: BTreeSet::new(),
                digits: None,
                has_evaluated_parts: false,
            };
            Ok(Statement {
                body: read(&mut reader)?,
                lemmas: reader.needs,
                premises: reader.frame.premises,
                digits: reader.digits,
                has_evaluated_parts: reader.has_evaluated_parts,
                variables: 0,
                vocabulary: Default::default(),
            })
        };
        attempt(None).or_else(|_: Fault| attempt(Some(evaluate)))
    }

    /// Notes that `what` has an automaton only in this `numeration`.
    fn need_digits(&mut self, numeration: Numeration, what: &str, span: Span) -> Result<(), Fault> {
        let by = what.into();
        let demand = Demand { numeration, by };
        let earlier = self.digits.get_or_insert_with(|| demand.clone());
        demand.require_alike(earlier).map_err(|why| span.fault(why))
    }

    /// In the second reading, the value of a part that reads no variable, with 0 or 1 for a truth.
    fn evaluated(&mut self, part: Part) -> Result<Option<Rc<Quantity>>, Fault> {
        let Some(evaluate) = self.evaluate else {
            return Ok(None);
        };
        let known = self.frame.meanings.iter();
        let known = known.map(|(name, meaning)| (name, meaning.constant()));
        let quantity = match constant_part(part, known, self.constants, evaluate)? {
            Some(Constant::Is(number)) => Quantity::Constant(number),
            Some(Constant::Undefined) => Quantity::Undefined,
            None => return Ok(None),
        };
        self.has_evaluated_parts = true;
        Ok(Some(quantity.into()))
    }

    fn condition(&mut self, truth: &Truth) -> Read<Condition> {
        // The connectives stay, so that a left side that never holds is still noted.
        if !matches!(truth, Truth::Constant(_) | Truth::Not(_) | Truth::Logic(..))
            && let Some(value) = self.evaluated(Part::Truth(truth))?
        {
            let one = Quantity::Constant(Number::Small(1)).into();
            return Ok(Condition::Compare(Comparison::EQUAL, [value, one]).into());
        }
        Ok(Rc::new(match truth {
            Truth::Constant(value) => Condition::Constant(*value),
            Truth::Not(operand) => Condition::Not(self.condition(operand)?),
            Truth::Logic(connective, sides, left_span) => {
                let left = self.condition(&sides[0])?;
                let right = |reader: &mut Self| reader.condition(&sides[1]);
                let right = match connective {
                    Connective::And => self.only_if(&left, right),
                    Connective::Or => self.unless(&left, right),
                    Connective::Implies => self.concluding(&left, *left_span, right),
                    Connective::Iff => right(self),
                }?;
                Condition::Logic(*connective, [left, right])
            }
            Truth::Chain(first, links) => return self.chain(first, links),
            Truth::If(choice) => {
                let test = self.condition(&choice.condition)?;
                let then = self.only_if(&test, |it| it.condition(&choice.then))?;
                let otherwise = self.unless(&test, |it| it.condition(&choice.otherwise))?;
                Condition::If([test, then, otherwise])
            }
            Truth::Call(call) => self.predicate(call)?,
            Truth::Defined(usage) => self.defined_condition(usage)?,
            Truth::Ranged(ranged) => self.quantified(ranged)?,
        }))
    }

    /// The argument of a function, of which every digit matters.
    fn argument(&mut self, term: &Term) -> Read<Quantity> {
        let quantity = exact(self.quantity(term)?)?;
        self.frame.arguments.push(quantity.clone());
        self.settled(&quantity, &Need::Exact)
    }

    /// It may be a constant float, or have parts whose [`Need`] is not settled.
    fn quantity(&mut self, term: &Term) -> Read<Quantity> {
        if matches!(
            term,
            Term::Call(_) | Term::Defined(_) | Term::If(_) | Term::Ranged(_)
        ) && let Some(value) = self.evaluated(Part::Term(term))?
        {
            return Ok(value);
        }
        Ok(match term {
            Term::Constant(number) => Rc::new(Quantity::Constant(number.clone())),
            Term::Variable(name) => {
                let meaning = self.frame.meanings.iter().find(|(known, _)| known == name);
                meaning.expect("its name has been checked").1.clone()
            }
            Term::Negate(operand) => negated(self.quantity(operand)?),
            Term::Arithmetic(operator, sides, span) => {
                let sides = [self.quantity(&sides[0])?, self.quantity(&sides[1])?];
                self.arithmetic(*operator, sides, *span)?
            }
            Term::If(choice) => {
                let condition = self.condition(&choice.condition)?;
                let sides = [
                    self.only_if(&condition, |it| exact(it.quantity(&choice.then)?))?,
                    self.unless(&condition, |it| exact(it.quantity(&choice.otherwise)?))?,
                ];
                Rc::new(Quantity::If(condition, sides))
            }
            Term::Call(call) => self.call(call)?,
            Term::Defined(usage) => self.defined_quantity(usage)?,
            Term::Ranged(ranged) => self.folded(ranged)?,
        })
    }
}
