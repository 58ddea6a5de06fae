//! Plain formulas as automata, one sign at a time, as Lean and Walnut build them.
//!
//! No verdict rests on this. It tells what a formula will cost them, it guesses the automata of
//! counts, and it lets tests hold the rendering to the evaluator.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::slice::from_ref;

use dashu_int::UBig;

use super::formula::{Counting, Cut, Formula, Function, Quantifier, Relation, Term, Variable};
use super::symbols::Symbol;
use crate::Result;
use crate::automata::{Automaton, Form, Logic, Precision, Track};
use crate::expr::{Comparison, Connective};
use crate::prove::{Lemma, Lemmas};
use crate::search::GrundyValue;

/// The tracks of the automaton of a symbol. That of a function has its value on the last.
const X: Track = Track(0);
const Y: Track = Track(1);
const Z: Track = Track(2);

/// Each symbol of its formulas must [have an automaton](Symbol::require_automaton).
pub(crate) struct Decider<'a> {
    logic: &'a Logic<'a>,
    lemmas: &'a Lemmas,
    scope: Vec<(Variable, Track)>,
    known: Vec<Known>,
    /// The moves of all the automata so far, with those of a symbol counted at each use.
    pub moves: u64,
}

struct Known {
    symbol: Symbol,
    automaton: Automaton,
    moves: u64,
}

impl<'a> Decider<'a> {
    pub fn new(logic: &'a Logic<'a>, lemmas: &'a Lemmas) -> Self {
        Self {
            logic,
            lemmas,
            scope: Vec::new(),
            known: Vec::new(),
            moves: 0,
        }
    }

    /// The values of `variables`, on tracks in their order, at which `formula` holds.
    pub fn set_of(&mut self, variables: &[Variable], formula: &Formula) -> Result<Automaton> {
        let (outer, logic) = (self.scope.len(), self.logic);
        let tracks = Vec::from_iter(variables.iter().map(|_| logic.fresh()));
        self.scope
            .extend(variables.iter().cloned().zip(tracks.iter().copied()));
        let set = self.formula(formula);
        self.scope.truncate(outer);
        logic.and(&set?, &logic.all_on(&tracks)?)
    }

    /// The tuples of the parameters, a bound, and as much as is kept of the count below that bound.
    pub fn running_count(
        &mut self,
        counting: &Counting,
        precision: Precision,
    ) -> Result<Automaton> {
        let (bound, variable, logic) = (Variable::new("b"), &counting.variable, self.logic);
        let is_below = !Term::from(&bound).at_most(variable.into());
        let all = [&counting.parameters[..], &[bound, variable.clone()]].concat();
        let hits = self.set_of(&all, &counting.condition.clone().and(is_below))?;
        let (&counted, others) = hits.tracks().split_last().expect("it has its variables");
        let mut all = logic.and_not(&logic.constant(false), &logic.all_on(others)?)?;
        // A cap of 1 tells apart all that one of 0 does.
        let finer = Precision {
            cap: precision.cap.max(1),
            ..precision
        };
        for part in logic.count(counted, &hits, finer)? {
            let count = precision.reduced(part.count.expect("it counts below a bound"));
            all = logic.or(
                &all,
                &logic.and(&part.tuples, &logic.is(counted, &count.into())?)?,
            )?;
        }
        Ok(all)
    }

    fn track_of(&self, variable: &Variable) -> Track {
        let bound = self.scope.iter().rfind(|it| it.0 == *variable);
        bound.expect("every variable is bound").1
    }

    fn charged(&mut self, automaton: Automaton) -> Automaton {
        let built = self.logic.take_largest().max(automaton.states()) as u64;
        self.moves = self.moves.saturating_add(built << automaton.tracks().len());
        automaton
    }

    fn formula(&mut self, formula: &Formula) -> Result<Automaton> {
        let logic = self.logic;
        let automaton = match formula {
            Formula::Constant(truth) => return Ok(logic.constant(*truth)),
            Formula::Holds(Relation::Compare(Comparison::EQUAL), sides)
                if let [Term::Variable(value), Term::Apply(function, arguments)] = &sides[..] =>
            {
                let symbol = Symbol::Function(function.clone());
                return self.applied(symbol, arguments, Some(self.track_of(value)));
            }
            Formula::Holds(relation, arguments) => {
                return self.applied(Symbol::Relation(relation.clone()), arguments, None);
            }
            Formula::Not(operand) => return logic.not(&self.formula(operand)?),
            Formula::Logic(connective, sides) => {
                let (left, right) = (self.formula(&sides[0])?, self.formula(&sides[1])?);
                logic.combine(&left, &right, |a, b| match connective {
                    Connective::And => a && b,
                    Connective::Or => a || b,
                    Connective::Implies => !a || b,
                    Connective::Iff => a == b,
                })?
            }
            Formula::Quantified(quantifier, variable, body) => {
                let body = self.set_of(from_ref(variable), body)?;
                let track = *body.tracks().last().expect("the newest track is its own");
                match quantifier {
                    Quantifier::Some => logic.exists(track, &body)?,
                    Quantifier::Every => logic.not(&logic.exists(track, &logic.not(&body)?)?)?,
                }
            }
        };
        Ok(self.charged(automaton))
    }

    /// `symbol` of `arguments`, and for a function, with its `value` on this track.
    fn applied(
        &mut self,
        symbol: Symbol,
        arguments: &[Term],
        value: Option<Track>,
    ) -> Result<Automaton> {
        let (logic, mut tracks, mut graphs) = (self.logic, Vec::new(), Vec::new());
        for argument in arguments {
            let mut track = logic.fresh();
            match argument {
                Term::Variable(variable) => track = self.track_of(variable),
                Term::Number(number) => graphs.insert(0, (track, logic.is(track, number)?)),
                Term::Apply(function, inner) => {
                    let symbol = Symbol::Function(function.clone());
                    graphs.push((track, self.applied(symbol, inner, Some(track))?));
                }
            }
            tracks.push(track);
        }
        tracks.extend(value);
        let mut automaton = logic.apply(self.meaning(symbol)?, &tracks)?;
        for (track, graph) in graphs {
            let both = self.charged(logic.and(&automaton, &graph)?);
            automaton = self.charged(logic.exists(track, &both)?);
        }
        Ok(automaton)
    }

    fn meaning(&mut self, symbol: Symbol) -> Result<&Automaton> {
        let place = self.known.iter().position(|it| it.symbol == symbol);
        if let Some(place) = place {
            self.moves = self.moves.saturating_add(self.known[place].moves);
            return Ok(&self.known[place].automaton);
        }
        let before = self.moves;
        let automaton = match &symbol {
            Symbol::Function(function) => self.function(function)?,
            Symbol::Relation(relation) => self.relation(relation)?,
        };
        let (automaton, moves) = (self.charged(automaton), self.moves - before);
        self.known.push(Known {
            symbol,
            automaton,
            moves,
        });
        Ok(&self.known[self.known.len() - 1].automaton)
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn function(&mut self, function: &Function) -> Result<Automaton> {
        use Function::*;
        let logic = self.logic;
        let [a, b, value] = ["a", "b", "v"].map(Variable::new);
        let (x, y, v) = (|| Term::from(&a), || Term::from(&b), || Term::from(&value));
        let (unary, binary) = (
            [a.clone(), value.clone()],
            [a.clone(), b.clone(), value.clone()],
        );
        let times = |by: &UBig, term| Times(by.clone()).of([term]);
        match function {
            Add => logic.zero(&Form::new(&[(1, X), (1, Y), (-1, Z)], 0)),
            Times(by) => {
                let (half, less) = (|| times(&(by / 2u8), x()), || times(&(by - 1u8), x()));
                let graph = match by % 2u8 {
                    0 => y().equals(half()).and(v().equals(Add.of([y(), y()]))),
                    _ => y().equals(less()).and(v().equals(Add.of([y(), x()]))),
                };
                self.set_of(&unary, &graph.for_some(from_ref(&b)))
            }
            Subtract | Excess => {
                let is_cut = v().equals(Term::ZERO).and(x().at_most(y()));
                self.set_of(&binary, &x().equals(Add.of([v(), y()])).or(is_cut))
            }
            Quotient(by) | Remainder(by) => {
                let [whole, rest] = if matches!(function, Quotient(_)) {
                    [v(), y()]
                } else {
                    [y(), v()]
                };
                let is_small = !Term::Number(by.clone()).at_most(rest.clone());
                let sum = x().equals(Add.of([times(by, whole), rest]));
                self.set_of(&unary, &is_small.and(sum).for_some(from_ref(&b)))
            }
            Min | Max => {
                let is_first = if *function == Min {
                    x().at_most(y())
                } else {
                    y().at_most(x())
                };
                let second = (!is_first.clone()).and(v().equals(y()));
                self.set_of(&binary, &is_first.and(v().equals(x())).or(second))
            }
            Xor => logic.xor(),
            FloorPhi => logic.times_phi(),
            Remoteness => Ok(self.lemmas.proved(Lemma::Remoteness).clone()),
            Grundy(Cut::At(most) | Cut::ByLimit(most)) => self.grundy_up_to(*most),
            Grundy(Cut::ByGame) => self.grundy_up_to(self.lemmas.largest_value()?),
            Count(counting, precision) => {
                let running =
                    self.running_count(counting, precision.expect("a whole count is refused"))?;
                // The count of all is the one that the count below a bound ends up at.
                let [.., bound, _] = *running.tracks() else {
                    unreachable!("it has a bound and a count")
                };
                let is_left = logic.preceded(bound, &logic.not(&running)?, true)?;
                logic.exists(bound, &logic.and_not(&running, &is_left)?)
            }
            Defined(definition) => {
                let all = [&definition.parameters[..], from_ref(&value)].concat();
                self.set_of(&all, &v().equals(definition.body.clone()))
            }
        }
    }

    fn grundy_up_to(&self, most: GrundyValue) -> Result<Automaton> {
        let logic = self.logic;
        let with = |states: &Automaton, value: GrundyValue| {
            logic.and(states, &logic.is(Z, &value.into())?)
        };
        (0..most).try_fold(
            with(&*self.lemmas.at_least(most, logic)?, most)?,
            |all, value| {
                logic.or(
                    &all,
                    &with(self.lemmas.proved(Lemma::Grundy(value)), value)?,
                )
            },
        )
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn relation(&mut self, relation: &Relation) -> Result<Automaton> {
        let (logic, lemmas) = (self.logic, self.lemmas);
        match relation {
            Relation::Compare(comparison) => {
                let ordering = |less, greater| {
                    if less {
                        Less
                    } else if greater {
                        Greater
                    } else {
                        Equal
                    }
                };
                let accepts = |less, greater| comparison.accepts(ordering(less, greater));
                logic.combine(&logic.less(X, Y)?, &logic.less(Y, X)?, accepts)
            }
            Relation::IsFibonacci => {
                let is_its_part = logic.apply(&logic.has_part()?, &[X, X])?;
                logic.or(&is_its_part, &logic.is(X, &UBig::ZERO)?)
            }
            Relation::Part(index) => logic.is_part(X, *index, Y),
            Relation::HasPart => logic.has_part(),
            Relation::Wins => Ok(lemmas.proved(Lemma::Wins).clone()),
            Relation::LeastTake => Ok(lemmas.proved(Lemma::LeastTake).clone()),
            Relation::SharedWins => logic.not(lemmas.proved(Lemma::TwoPiles)),
            Relation::SharedLeastTake => Ok(lemmas.shared_least_takes().clone()),
            Relation::GrundyIs(value) => Ok(lemmas.proved(Lemma::Grundy(*value)).clone()),
            Relation::GrundyAtLeast(value) => Ok(lemmas.at_least(*value, logic)?.into_owned()),
            Relation::Defined(definition) => self.set_of(&definition.parameters, &definition.body),
        }
    }
}
