//! From a typed claim to a plain one. The claim has been read for automata, so it is linear.

mod arithmetic;
mod calls;
mod definitions;
mod game;
mod precision;
mod ranges;

pub(crate) use self::definitions::Definitions;
pub(crate) use self::game::PlainGame;
use super::cases::{Case, Cases, Choice, Condition, Quantity, Value};
use super::facts::Facts;
use super::formula::{Formula, Term, Variable};
use super::linear::Partial;
use super::symbols::Symbols;
use crate::expr::{
    self, Comparison, Connective, Expression, Fault, Number, Part, Program, Scope, Span, Truth,
    Typed,
};
use crate::prove::Lemmas;
use crate::prove::constants::{Constant, Evaluate, constant_part};
use crate::support::text::{Grouped, excerpt};
use crate::{Control, Natural};

/// The most signs in a plain formula. Cases multiply, so it may be far longer than its claim.
const MOST_SIGNS: usize = 100_000;
const MOST_CASES: usize = 1_000;

type Rendered<T> = Result<T, Fault>;

/// Who is to check a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Prover {
    Lean,
    Walnut,
}

/// What a claim is rendered for.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub prover: Prover,
    /// They tell the game, and which Grundy values have a lemma.
    pub lemmas: &'a Lemmas,
    /// For a claim that automata take only once its constant parts are evaluated.
    pub evaluate: Option<Evaluate<'a>>,
}

/// A claim, as formulas in its `variables`.
#[derive(Clone)]
pub(crate) struct PlainClaim {
    pub variables: Vec<Variable>,
    pub domain: Formula,
    /// Within the domain: no subtraction in an argument goes below 0, no pile is a fraction, and so on.
    pub has_value: Formula,
    /// It means something only where the claim has a value.
    pub holds: Formula,
    /// The constant parts that the evaluator has replaced, each as `text = value`.
    pub evaluated: Vec<String>,
}

impl PlainClaim {
    pub fn new(
        claim: &Expression,
        from: &Natural,
        setting: Setting,
        definitions: &mut Definitions,
    ) -> Rendered<Self> {
        let Typed::Truth(truth) = &claim.root else {
            unreachable!("a claim is true or false")
        };
        let of_states = ["n", "q"].map(String::from);
        let own = claim.vocabulary.variables();
        let names =
            own.unwrap_or(&of_states[..1 + usize::from(Program::new(claim).mentions_limit)]);
        let variables = Vec::from_iter(names.iter().map(Variable::new));
        let bounds = variables.iter().enumerate().map(|(place, it)| match own {
            None if place == 1 => {
                let pile = Term::from(&variables[0]);
                (Term::ONE.at_most(it.into())).and(Term::from(it).at_most(pile))
            }
            _ if from.0.is_zero() => Formula::TRUE,
            _ => Term::Number(from.0.clone()).at_most(it.into()),
        });
        let domain = bounds.fold(Formula::TRUE, Formula::and);
        let mut renderer = Renderer::new(setting, definitions, Frame::of(&claim.text, &variables));
        let Partial { value, defined } = renderer.assuming(&domain, |it| it.condition(truth))?;
        Ok(Self {
            variables,
            domain,
            has_value: defined,
            holds: value,
            evaluated: renderer.evaluated,
        })
    }

    pub fn symbols(&self) -> Symbols {
        Symbols::of([&self.holds, &self.has_value])
    }

    /// Proves the lemmas that it needs.
    pub fn prepare(&self, lemmas: &mut Lemmas, control: &Control) -> crate::Result<()> {
        self.symbols().0.iter().try_for_each(|symbol| {
            (symbol.lemma(lemmas)).map_or(Ok(()), |it| lemmas.prove(it, control))?;
            symbol.require_automaton(lemmas)
        })
    }
}

struct Renderer<'a> {
    setting: Setting<'a>,
    definitions: &'a mut Definitions,
    frame: Frame,
    facts: Facts,
    evaluated: Vec<String>,
}

/// The claim, or the definition, that is being rendered.
struct Frame {
    text: String,
    meanings: Vec<(expr::Variable, Quantity)>,
    /// The calls so far that mean the same here, by their text. To write one twice costs one variable.
    calls: Vec<(String, Quantity)>,
    /// The last part with a place in the text.
    span: Span,
}

impl Frame {
    fn new(text: &str, arguments: impl IntoIterator<Item = Quantity>) -> Self {
        Self {
            text: text.into(),
            meanings: (0..).map(expr::Variable::Free).zip(arguments).collect(),
            calls: Vec::new(),
            span: Span::default(),
        }
    }

    fn of(text: &str, variables: &[Variable]) -> Self {
        Self::new(
            text,
            variables.iter().map(|it| Quantity::of(Term::from(it))),
        )
    }
}

impl<'a> Renderer<'a> {
    fn new(setting: Setting<'a>, definitions: &'a mut Definitions, frame: Frame) -> Self {
        Self {
            setting,
            definitions,
            facts: Facts::default(),
            frame,
            evaluated: Vec::new(),
        }
    }

    /// Renders a part that is reached only where `fact` holds.
    fn assuming<T>(&mut self, fact: &Formula, render: impl FnOnce(&mut Self) -> T) -> T {
        let calls = self.frame.calls.len();
        self.facts.0.push(fact.clone());
        let part = render(self);
        self.facts.0.pop();
        self.frame.calls.truncate(calls);
        part
    }

    /// The same, and it needs a value only there.
    fn only_if<T>(
        &mut self,
        guard: &Formula,
        render: impl FnOnce(&mut Self) -> Rendered<Partial<T>>,
    ) -> Rendered<Partial<T>> {
        let Partial { value, defined } = self.assuming(guard, render)?;
        let defined = guard.clone().implies(defined);
        Ok(Partial { value, defined })
    }

    fn within_frame<T>(&mut self, frame: Frame, render: impl FnOnce(&mut Self) -> T) -> T {
        let outside = std::mem::replace(&mut self.frame, frame);
        let part = render(self);
        self.frame = outside;
        part
    }

    fn refuse_in_lean(&self, span: Span, why: &str) -> Rendered<()> {
        match self.setting.prover {
            Prover::Lean => Err(span.fault(why)),
            Prover::Walnut => Ok(()),
        }
    }

    fn require(&self, size: usize, most: usize, what: &str) -> Rendered<()> {
        let why = || {
            let most = Grouped(most);
            format!("as a plain formula it has more than {most} {what} by here")
        };
        (size <= most)
            .then_some(())
            .ok_or_else(|| self.frame.span.fault(why()))
    }

    /// What `render` makes of the values of `operands`, in each case in which that is ever defined.
    fn each_case<T>(
        &mut self,
        operands: &[Quantity],
        mut render: impl FnMut(&mut Self, &[Value]) -> Rendered<Partial<T>>,
    ) -> Rendered<Partial<Cases<T>>> {
        let (mut joint, mut defined) = (Cases::only(Vec::new()), Formula::TRUE);
        for operand in operands {
            self.require(joint.0.len() * operand.value.0.len(), MOST_CASES, "cases")?;
            let extended = joint.0.iter().flat_map(|earlier| {
                (operand.value.clone().given(&earlier.premises)).map(|next| Case {
                    value: [&earlier.value[..], &[next.value]].concat(),
                    premises: next.premises,
                })
            });
            joint = Cases(extended.collect());
            defined = defined.and_also(&operand.defined);
        }
        let mut cases = Vec::new();
        for case in joint.0 {
            let premises = case.premises.iter().map(|it| it.formula.clone());
            let fact = premises.fold(Formula::TRUE, Formula::and);
            let part = self.assuming(&fact, |it| render(it, &case.value))?;
            defined = defined.and_also(&case.requires(part.defined.clone()));
            self.require(defined.size(), MOST_SIGNS, "signs")?;
            if part.defined != Formula::FALSE {
                let (premises, value) = (case.premises, part.value);
                cases.push(Case { premises, value });
            }
        }
        let value = Cases(cases);
        Ok(Partial { value, defined })
    }

    fn number_from(
        &mut self,
        operands: &[Quantity],
        render: impl FnMut(&mut Self, &[Value]) -> Rendered<Quantity>,
    ) -> Rendered<Quantity> {
        let flattened = |nested: Cases<Cases<Value>>| {
            let inner = |case: Case<Cases<_>>| Vec::from_iter(case.value.given(&case.premises));
            Cases(nested.0.into_iter().flat_map(inner).collect())
        };
        Ok(self.each_case(operands, render)?.map(flattened))
    }

    fn truth_from(
        &mut self,
        operands: &[Quantity],
        render: impl FnMut(&mut Self, &[Value]) -> Rendered<Condition>,
    ) -> Rendered<Condition> {
        Ok(self.each_case(operands, render)?.map(|it| it.merged()))
    }

    /// The value of a part that reads no variable, if constant parts are evaluated.
    fn evaluated(&mut self, part: Part, span: Span) -> Rendered<Option<Quantity>> {
        let Some(evaluate) = self.setting.evaluate else {
            return Ok(None);
        };
        let known = self.frame.meanings.iter();
        let known = known.map(|(name, meaning)| (name, meaning.constant()));
        let arithmetic = Scope::Claim.arithmetic();
        let Some(constant) = constant_part(part, known, arithmetic, evaluate)? else {
            return Ok(None);
        };
        let why = "Lean would have to take fibnim's word for the value of this constant";
        self.refuse_in_lean(span, why)?;
        let text = excerpt(span.of(&self.frame.text));
        let (said, quantity) = match (constant, part) {
            (Constant::Undefined, _) => (format!("{text} has no value"), Err(())),
            (Constant::Is(it), Part::Term(_)) => (format!("{text} = {it}"), Ok(it)),
            (Constant::Is(it), _) => (format!("{text} is {}", it == Number::Small(1)), Ok(it)),
        };
        if !self.evaluated.contains(&said) {
            self.evaluated.push(said);
        }
        Ok(Some(Quantity::computed(quantity)))
    }

    fn condition(&mut self, truth: &Truth) -> Rendered<Condition> {
        let span = match truth {
            Truth::Call(call) => Some(call.span),
            Truth::Defined(usage) => Some(usage.span),
            Truth::Ranged(ranged) => Some(ranged.span),
            _ => None,
        };
        if let Some(span) = span
            && let Some(known) = self.evaluated(Part::Truth(truth), span)?
        {
            let holds = known.constant() == Some(&Number::Small(1));
            return Ok(known.map(|_| Formula::Constant(holds)));
        }
        let condition = match truth {
            Truth::Constant(value) => Partial::total(Formula::Constant(*value)),
            Truth::Not(operand) => self.condition(operand)?.map(|it| !it),
            Truth::Logic(connective, sides, _) => {
                let left = self.condition(&sides[0])?;
                self.connected(left, *connective, |it| it.condition(&sides[1]))?
            }
            Truth::Chain(first, links) => self.chain(first, links)?,
            Truth::If(choice) => {
                let Partial {
                    value: test,
                    defined,
                } = self.condition(&choice.condition)?;
                let then = self.only_if(&test, |it| it.condition(&choice.then))?;
                let otherwise =
                    self.only_if(&!test.clone(), |it| it.condition(&choice.otherwise))?;
                let value = (test.clone().and(then.value)).or((!test).and(otherwise.value));
                let defined = defined.and(then.defined).and(otherwise.defined);
                Partial { value, defined }
            }
            Truth::Call(call) => self.predicate(call)?,
            Truth::Defined(usage) => self.defined_condition(usage)?,
            Truth::Ranged(ranged) => self.quantified(ranged)?,
        };
        self.frame.span = span.unwrap_or(self.frame.span);
        let size = condition.value.size() + condition.defined.size();
        self.require(size, MOST_SIGNS, "signs").map(|()| condition)
    }

    /// The right side needs a value only where the left does not settle the answer.
    fn connected(
        &mut self,
        left: Condition,
        connective: Connective,
        right: impl FnOnce(&mut Self) -> Rendered<Condition>,
    ) -> Rendered<Condition> {
        let guard = match connective {
            Connective::And | Connective::Implies => left.value.clone(),
            Connective::Or => !left.value.clone(),
            Connective::Iff => Formula::TRUE,
        };
        let right = self.only_if(&guard, right)?.after(left.defined);
        Ok(right.map(|it| left.value.joined(connective, it)))
    }

    /// `a < b < c` is `a < b and b < c`.
    fn chain(
        &mut self,
        first: &expr::Term,
        links: &[(Comparison, expr::Term)],
    ) -> Rendered<Condition> {
        let (mut left, mut all) = (self.quantity(first)?, Partial::total(Formula::TRUE));
        for (comparison, term) in links {
            all = self.connected(all, Connective::And, |this| {
                let sides = [left.clone(), this.quantity(term)?];
                left = Partial::total(sides[1].value.clone());
                this.compare(&sides, *comparison)
            })?;
        }
        Ok(all)
    }

    fn compare(&mut self, sides: &[Quantity; 2], comparison: Comparison) -> Rendered<Condition> {
        self.truth_from(sides, |this, it| {
            Ok(Partial::total(this.compared(&it[0], comparison, &it[1])))
        })
    }

    fn compared(&self, left: &Value, comparison: Comparison, right: &Value) -> Formula {
        match (left, right) {
            (Value::Sum(sum), Value::Constant(bound)) if let Some(bound) = bound.golden() => {
                self.against_constant(sum, comparison, &bound)
            }
            _ => match (left.finite(), right.finite()) {
                (Some(bound), Some(sum)) if left.constant().is_some() && sum.has_open() => {
                    self.against_constant(&sum, comparison.reversed(), &bound.constant)
                }
                (Some(left), Some(right)) => {
                    left.minus(&right).against_zero(comparison, &self.facts)
                }
                _ => Formula::Constant(comparison.accepts(left.stand_in().cmp(&right.stand_in()))),
            },
        }
    }

    fn quantity(&mut self, term: &expr::Term) -> Rendered<Quantity> {
        let span = match term {
            expr::Term::Call(call) => Some(call.span),
            expr::Term::Defined(usage) => Some(usage.span),
            expr::Term::Ranged(ranged) => Some(ranged.span),
            _ => None,
        };
        let text = span.map(|it| it.of(&self.frame.text).to_owned());
        let mut calls = self.frame.calls.iter();
        if let Some((_, known)) = calls.find(|it| Some(&it.0) == text.as_ref()) {
            return Ok(known.clone());
        } else if let Some(span) = span
            && let Some(known) = self.evaluated(Part::Term(term), span)?
        {
            return Ok(known);
        }
        let quantity = self.new_quantity(term)?;
        self.frame.span = span.unwrap_or(self.frame.span);
        self.require(quantity.size(), MOST_SIGNS, "signs")?;
        self.frame
            .calls
            .extend(text.map(|it| (it, quantity.clone())));
        Ok(quantity)
    }

    fn new_quantity(&mut self, term: &expr::Term) -> Rendered<Quantity> {
        match term {
            expr::Term::Constant(number) => Ok(Quantity::of(Value::Constant(number.clone()))),
            expr::Term::Variable(name) => {
                let meaning = self.frame.meanings.iter().find(|it| it.0 == *name);
                let unbound = || self.frame.span.fault("it has no plain form");
                meaning.map(|it| it.1.clone()).ok_or_else(unbound)
            }
            expr::Term::Negate(operand) => {
                let sides = [Quantity::of(Term::ZERO), self.quantity(operand)?];
                self.arithmetic(expr::Operator::Subtract, sides, self.frame.span)
            }
            expr::Term::Arithmetic(operator, sides, span) => {
                let sides = [self.quantity(&sides[0])?, self.quantity(&sides[1])?];
                self.arithmetic(*operator, sides, *span)
            }
            expr::Term::If(choice) => {
                let Partial { value, defined } = self.condition(&choice.condition)?;
                let then = self.only_if(&value, |it| it.quantity(&choice.then))?;
                let otherwise =
                    self.only_if(&!value.clone(), |it| it.quantity(&choice.otherwise))?;
                Ok(Partial {
                    value: either(value, then.value, otherwise.value),
                    defined: defined.and(then.defined).and(otherwise.defined),
                })
            }
            expr::Term::Call(call) => self.call(call),
            expr::Term::Defined(usage) => self.defined_quantity(usage),
            expr::Term::Ranged(ranged) => self.folded(ranged),
        }
    }

    fn quantities(&mut self, terms: &[expr::Term]) -> Rendered<Vec<Quantity>> {
        terms.iter().map(|it| self.quantity(it)).collect()
    }
}

fn either(test: Formula, then: Cases<Value>, otherwise: Cases<Value>) -> Cases<Value> {
    let choice = Choice::new().or(&[], test.clone(), then);
    choice.or(&[], !test, otherwise).cases
}
