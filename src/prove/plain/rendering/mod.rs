//! From a typed claim to a plain one. The claim has been read for automata, so it is linear.

mod arithmetic;
mod calls;
mod claim;
mod conditions;
mod definitions;
mod game;
mod precision;
mod quantities;
mod ranges;

pub(crate) use self::claim::PlainClaim;
pub(crate) use self::definitions::Definitions;
pub(crate) use self::game::PlainGame;
use super::cases::{Case, Cases, Condition, Quantity, Value};
use super::facts::Facts;
use super::formula::{Formula, Term, Variable};
use super::linear::Partial;
use crate::expr::{self, Cause, Fault, Number, Part, Scope, Span};
use crate::prove::Lemmas;
use crate::prove::constants::{Constant, Evaluate, constant_part};
use crate::support::text::{Grouped, excerpt};

/// The most signs in a plain formula. Cases multiply, so it may be far longer than its claim.
const MOST_SIGNS: usize = 100_000;
const MOST_CASES: usize = 1_000;
/// Each is one more level of brackets.
const MOST_PREMISES: usize = 100;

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

struct Renderer<'a> {
    setting: Setting<'a>,
    definitions: &'a mut Definitions,
    frame: Frame,
    facts: Facts,
    /// What has been evaluated here, and so is not left for the prover to check.
    on_trust: Vec<String>,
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
            on_trust: Vec::new(),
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
            .ok_or_else(|| self.frame.span.fault(Cause::TooLong(why())))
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
            self.require(
                case.premises.len(),
                MOST_PREMISES,
                "values that depend on each other",
            )?;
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
        self.take_on_trust(said);
        Ok(Some(Quantity::computed(quantity)))
    }

    fn take_on_trust(&mut self, fact: String) {
        if !self.on_trust.contains(&fact) {
            self.on_trust.push(fact);
        }
    }
}
