//! Terms and formulas over the natural numbers.

use std::ops::{Deref, Not};
use std::rc::Rc;
use std::slice::from_ref;

use dashu_int::UBig;

use crate::automata::Precision;
use crate::expr::{Comparison, Connective};
use crate::search::GrundyValue;

/// A thing that equals only its own copies, whatever it holds.
pub(crate) struct Shared<T>(Rc<T>);

impl<T> Shared<T> {
    pub fn new(value: impl Into<T>) -> Self {
        Self(Rc::new(value.into()))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// It holds the name that it would like. A printer sees to it that no two in scope get the same.
pub(crate) type Variable = Shared<String>;

#[derive(Clone, PartialEq)]
pub(crate) enum Term {
    Number(UBig),
    Variable(Variable),
    Apply(Function, Rc<[Term]>),
}

#[derive(Clone, PartialEq)]
pub(crate) enum Function {
    Add,
    /// It matters only where it is not negative, so a prover may make what it likes of the rest.
    Subtract,
    /// The difference, or 0 if that is negative.
    Excess,
    Times(UBig),
    /// It rounds down.
    Quotient(UBig),
    Remainder(UBig),
    Min,
    Max,
    Xor,
    /// ⌊φx⌋.
    FloorPhi,
    Remoteness,
    Grundy(Cut),
    /// It matters only where the count is finite. With no precision it is whole, and has no automaton.
    Count(Shared<Counting>, Option<Precision>),
    Defined(Shared<Definition<Term>>),
}

/// What keeps a Grundy value among those that have lemmas.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cut {
    /// It is the smaller of the value and this.
    At(GrundyValue),
    /// The limit is this, and a state has no more values below its own than it has moves.
    ByLimit(GrundyValue),
    /// No state of the game has a larger one.
    ByGame,
}

/// How many values of `variable` meet `condition`, as a function of its other variables.
pub(crate) struct Counting {
    /// As the user wrote it.
    pub text: String,
    pub parameters: Vec<Variable>,
    pub variable: Variable,
    pub condition: Formula,
}

/// One of the user's definitions, for arguments that are natural numbers.
pub(crate) struct Definition<T> {
    pub name: String,
    /// What a comment should say of it.
    pub about: String,
    pub parameters: Vec<Variable>,
    pub body: T,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Relation {
    Compare(Comparison),
    IsFibonacci,
    /// The second number is the part of the first with this index, counted from 1.
    Part(u64),
    /// The second number is one of the parts of the first.
    HasPart,
    Wins,
    /// The second number is the least take of the first.
    LeastTake,
    SharedWins,
    SharedLeastTake,
    GrundyIs(GrundyValue),
    GrundyAtLeast(GrundyValue),
    Defined(Shared<Definition<Formula>>),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Quantifier {
    Some,
    Every,
}

/// Each quantifier binds a variable that its body mentions.
#[derive(Clone, PartialEq)]
pub(crate) enum Formula {
    Constant(bool),
    Holds(Relation, Rc<[Term]>),
    Not(Rc<Formula>),
    Logic(Connective, Rc<[Formula; 2]>),
    Quantified(Quantifier, Variable, Rc<Formula>),
}

impl From<&Variable> for Term {
    fn from(variable: &Variable) -> Self {
        Self::Variable(variable.clone())
    }
}

impl Function {
    /// Plain arithmetic on numbers is done at once, and what changes nothing is left out.
    pub fn of(self, arguments: impl Into<Rc<[Term]>>) -> Term {
        use {Function::*, Term::Number};
        let arguments = arguments.into();
        match (&self, &arguments[..]) {
            (Add, [Number(a), Number(b)]) => Number(a + b),
            (Subtract | Excess, [Number(a), Number(b)]) => Number(a.max(b) - b),
            (Min, [Number(a), Number(b)]) => Number(a.min(b).clone()),
            (Max, [Number(a), Number(b)]) => Number(a.max(b).clone()),
            (Times(by), [Number(a)]) => Number(a * by),
            (Quotient(by), [Number(a)]) => Number(a / by),
            (Remainder(by), [Number(a)]) => Number(a % by),
            (Add | Subtract | Excess, [only, zero]) | (Add, [zero, only]) if zero.is_zero() => {
                only.clone()
            }
            (Times(by), _) if by.is_zero() => Term::ZERO,
            (Times(by) | Quotient(by), [only]) if by.is_one() => only.clone(),
            _ => Term::Apply(self, arguments),
        }
    }
}

impl Relation {
    pub fn of(self, arguments: impl Into<Rc<[Term]>>) -> Formula {
        Formula::Holds(self, arguments.into())
    }
}

impl Term {
    pub const ZERO: Self = Self::Number(UBig::ZERO);
    pub const ONE: Self = Self::Number(UBig::ONE);

    pub fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }

    pub fn compared(self, comparison: Comparison, right: Self) -> Formula {
        Relation::Compare(comparison).of([self, right])
    }

    pub fn at_most(self, right: Self) -> Formula {
        self.compared(Comparison::AT_MOST, right)
    }

    pub fn equals(self, right: Self) -> Formula {
        self.compared(Comparison::EQUAL, right)
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Apply(_, arguments) => 1 + arguments.iter().map(Self::size).sum::<usize>(),
            Self::Number(_) | Self::Variable(_) => 1,
        }
    }

    pub fn variables(&self) -> Vec<Variable> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Variable(own) => vec![own.clone()],
            Self::Apply(_, arguments) => arguments.iter().flat_map(Self::variables).collect(),
        }
    }

    pub fn mentions(&self, variable: &Variable) -> bool {
        self.variables().contains(variable)
    }

    fn with(&self, variables: &[Variable], values: &[Self]) -> Self {
        match self {
            Self::Variable(own) if let Some(place) = variables.iter().position(|it| it == own) => {
                values[place].clone()
            }
            Self::Apply(function, arguments) => {
                let arguments = arguments.iter().map(|it| it.with(variables, values));
                function.clone().of(Vec::from_iter(arguments))
            }
            Self::Number(_) | Self::Variable(_) => self.clone(),
        }
    }
}

impl Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Constant(truth) => Self::Constant(!truth),
            Self::Not(operand) => Rc::unwrap_or_clone(operand),
            _ => Self::Not(self.into()),
        }
    }
}

impl Formula {
    pub const TRUE: Self = Self::Constant(true);
    pub const FALSE: Self = Self::Constant(false);

    /// A side that is a constant is worked in.
    pub fn joined(self, connective: Connective, right: Self) -> Self {
        use {Connective::*, Formula::Constant};
        match (connective, self, right) {
            (And, Constant(false), _) | (And, _, Constant(false)) => Self::FALSE,
            (Or, Constant(true), _) | (Or | Implies, _, Constant(true)) => Self::TRUE,
            (Implies, Constant(false), _) => Self::TRUE,
            (Implies | Iff, other, Constant(false)) | (Iff, Constant(false), other) => !other,
            (_, Constant(_), other) | (_, other, Constant(_)) => other,
            (_, left, right) => Self::Logic(connective, [left, right].into()),
        }
    }

    pub fn and(self, right: Self) -> Self {
        self.joined(Connective::And, right)
    }

    pub fn or(self, right: Self) -> Self {
        self.joined(Connective::Or, right)
    }

    pub fn implies(self, right: Self) -> Self {
        self.joined(Connective::Implies, right)
    }

    /// The formulas that it joins by `connective`, which must be *and* or *or*.
    pub fn joined_by(&self, connective: Connective) -> Vec<&Self> {
        match self {
            Self::Logic(own, sides) if *own == connective => sides
                .iter()
                .flat_map(|it| it.joined_by(connective))
                .collect(),
            _ => vec![self],
        }
    }

    /// The same as `and`, but it says nothing twice.
    pub fn and_also(self, right: &Self) -> Self {
        right
            .joined_by(Connective::And)
            .into_iter()
            .fold(self, |all, next| {
                match all.joined_by(Connective::And).contains(&next) {
                    true => all,
                    false => all.and(next.clone()),
                }
            })
    }

    pub fn quantified(self, quantifier: Quantifier, variables: &[Variable]) -> Self {
        let bind = |body: Self, variable: &Variable| match body.mentions(variable) {
            true => Self::Quantified(quantifier, variable.clone(), body.into()),
            false => body,
        };
        variables.iter().rev().fold(self, bind)
    }

    /// The variables that `quantifier` binds at its start, and what follows them.
    pub fn under(&self, quantifier: Quantifier) -> (Vec<Variable>, &Self) {
        let (mut variables, mut body) = (Vec::new(), self);
        while let Self::Quantified(next, variable, inside) = body
            && *next == quantifier
        {
            variables.push(variable.clone());
            body = inside;
        }
        (variables, body)
    }

    pub fn for_some(self, variables: &[Variable]) -> Self {
        self.quantified(Quantifier::Some, variables)
    }

    pub fn for_every(self, variables: &[Variable]) -> Self {
        self.quantified(Quantifier::Every, variables)
    }

    pub fn size(&self) -> usize {
        1 + match self {
            Self::Constant(_) => 0,
            Self::Holds(_, arguments) => arguments.iter().map(Term::size).sum(),
            Self::Not(body) | Self::Quantified(_, _, body) => body.size(),
            Self::Logic(_, sides) => sides.iter().map(Self::size).sum(),
        }
    }

    pub fn mentions(&self, variable: &Variable) -> bool {
        match self {
            Self::Constant(_) => false,
            Self::Holds(_, arguments) => arguments.iter().any(|it| it.mentions(variable)),
            Self::Not(body) => body.mentions(variable),
            Self::Logic(_, sides) => sides.iter().any(|it| it.mentions(variable)),
            Self::Quantified(_, bound, body) => bound != variable && body.mentions(variable),
        }
    }

    /// In the order in which they first stand in it.
    pub fn free_variables(&self) -> Vec<Variable> {
        let all = match self {
            Self::Constant(_) => Vec::new(),
            Self::Holds(_, arguments) => arguments.iter().flat_map(Term::variables).collect(),
            Self::Not(body) => body.free_variables(),
            Self::Logic(_, sides) => sides.iter().flat_map(Self::free_variables).collect(),
            Self::Quantified(_, bound, body) => {
                let inside = body.free_variables().into_iter();
                inside.filter(|it| it != bound).collect()
            }
        };
        let mut distinct = Vec::new();
        for variable in all {
            if !distinct.contains(&variable) {
                distinct.push(variable);
            }
        }
        distinct
    }

    /// With `values` in the place of `variables`. Each binder gets a new variable, so that it
    /// captures none.
    pub fn with(&self, variables: &[Variable], values: &[Term]) -> Self {
        let inside = |part: &Self| part.with(variables, values);
        match self {
            Self::Constant(_) => self.clone(),
            Self::Holds(relation, arguments) => {
                let arguments = arguments.iter().map(|it| it.with(variables, values));
                Self::Holds(relation.clone(), arguments.collect())
            }
            Self::Not(body) => !inside(body),
            Self::Logic(connective, sides) => {
                inside(&sides[0]).joined(*connective, inside(&sides[1]))
            }
            Self::Quantified(quantifier, bound, body) => {
                let new = Variable::new(bound.as_str());
                let variables = [from_ref(bound), variables].concat();
                let body = body.with(&variables, &[&[Term::from(&new)], values].concat());
                body.quantified(*quantifier, &[new])
            }
        }
    }
}
