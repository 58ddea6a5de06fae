//! The user's definitions. One keeps its name where its arguments and its value are natural numbers,
//! and is written out elsewhere.

use std::collections::BTreeMap;

use super::{Frame, Rendered, Renderer};
use crate::expr::{self, Cause, Number, Typed, Usage};
use crate::prove::plain::cases::{Case, Cases, Condition, Quantity, Value};
use crate::prove::plain::formula::{
    Definition, Formula, Function, Relation, Shared, Term, Variable,
};
use crate::prove::plain::linear::Partial;

/// Those of one vocabulary that have been met, in one game. `None` for one that cannot keep its name.
#[derive(Default)]
pub(crate) struct Definitions(BTreeMap<String, Option<Named>>);

#[derive(Clone)]
struct Named {
    parameters: Vec<Variable>,
    defined: Formula,
    meaning: Meaning,
    on_trust: Vec<String>,
}

#[derive(Clone)]
enum Meaning {
    Truth(Relation),
    Number(Function),
    /// The relation of the arguments to a finite value, and the value where there is none.
    Graph(Relation, Option<Number>),
}

struct Use {
    meaning: Meaning,
    terms: Vec<Term>,
}

impl Renderer<'_> {
    pub(super) fn defined_condition(&mut self, usage: &Usage) -> Rendered<Condition> {
        let Typed::Truth(truth) = &usage.definition.body else {
            unreachable!("its type has been checked")
        };
        let arguments = self.quantities(&usage.arguments)?;
        self.truth_from(&arguments, |this, values| {
            match this.named_use(usage, values)? {
                Some(Partial {
                    value:
                        Use {
                            meaning: Meaning::Truth(relation),
                            terms,
                        },
                    defined,
                }) => Ok(Partial::total(relation.of(terms)).after(defined)),
                _ => this.written_out(usage, values, |it| it.condition(truth)),
            }
        })
    }

    pub(super) fn defined_quantity(&mut self, usage: &Usage) -> Rendered<Quantity> {
        let Typed::Term(term) = &usage.definition.body else {
            unreachable!("its type has been checked")
        };
        let arguments = self.quantities(&usage.arguments)?;
        self.number_from(&arguments, |this, values| {
            // A constant must stay one, since it may be a multiplier or an index.
            let is_constant = values.iter().all(|it| it.constant().is_some());
            let named = (!is_constant)
                .then(|| this.named_use(usage, values))
                .transpose()?;
            let Some(Partial {
                value: Use { meaning, mut terms },
                defined,
            }) = named.flatten()
            else {
                return this.written_out(usage, values, |it| it.quantity(term));
            };
            let value = match meaning {
                Meaning::Number(function) => Cases::only(function.of(terms).into()),
                Meaning::Graph(relation, otherwise) => {
                    let variable = Variable::new("v");
                    terms.push(Term::from(&variable));
                    Cases::solving(&variable, relation.of(terms), otherwise)
                }
                Meaning::Truth(_) => unreachable!("its type has been checked"),
            };
            Ok(Partial { value, defined })
        })
    }

    fn written_out<T>(
        &mut self,
        usage: &Usage,
        values: &[Value],
        render: impl FnOnce(&mut Self) -> Rendered<T>,
    ) -> Rendered<T> {
        let text = &usage.definition.text;
        let frame = Frame::new(text, values.iter().cloned().map(Quantity::of));
        let body = self.within_frame(frame, render);
        body.map_err(|fault| match fault.is_unsolved() {
            true => fault,
            false => fault.in_definition(text, "", usage.span),
        })
    }

    /// What the definition means and its arguments, if it keeps its name here.
    fn named_use(&mut self, usage: &Usage, values: &[Value]) -> Rendered<Option<Partial<Use>>> {
        let (terms, written) = (self.naturals(values), &usage.definition);
        // Walnut has no automaton without a variable.
        if terms.defined != Formula::TRUE || values.is_empty() || self.setting.evaluate.is_some() {
            return Ok(None);
        }
        if !self.definitions.0.contains_key(&written.name) {
            let named = match self.name(written) {
                Err(fault) if matches!(fault.cause(), Cause::TooLong(_)) => {
                    return Err(fault.in_definition(&written.text, "", usage.span));
                }
                // It may need constants for arguments. Any other fault comes up again when it is written out.
                named => named.ok().flatten(),
            };
            self.definitions.0.insert(written.name.clone(), named);
        }
        Ok(self.definitions.0[&written.name].clone().map(|named| {
            named
                .on_trust
                .into_iter()
                .for_each(|it| self.take_on_trust(it));
            let defined = named.defined.with(&named.parameters, &terms.value);
            Partial {
                value: Use {
                    meaning: named.meaning,
                    terms: terms.value,
                },
                defined: self.facts.rest_of(&defined),
            }
        }))
    }

    fn name(&mut self, written: &expr::Definition) -> Rendered<Option<Named>> {
        let parameters = Vec::from_iter(written.parameters.iter().map(Variable::new));
        let frame = Frame::of(&written.text, &parameters);
        let mut alone = Renderer::new(self.setting, self.definitions, frame);
        let Partial { value, defined } = match &written.body {
            Typed::Truth(truth) => alone.condition(truth)?.map(|body| {
                let definition = definition(written, "", parameters.clone(), body);
                Some(Meaning::Truth(Relation::Defined(definition)))
            }),
            Typed::Term(term) => alone
                .quantity(term)?
                .map(|cases| alone.number(written, &parameters, &cases)),
        };
        let on_trust = alone.on_trust;
        Ok(value.map(|meaning| Named {
            parameters,
            defined,
            meaning,
            on_trust,
        }))
    }

    /// That `case` applies and `variable` is its value, if that is a natural number.
    fn graph_of(&self, variable: &Variable, case: &Case<Value>) -> Option<Formula> {
        let mut facts = self.facts.clone();
        (facts.0).extend(case.premises.iter().map(|it| it.formula.clone()));
        let sum = case.value.finite().filter(|it| !it.has_open())?;
        let term = sum.surely_natural(&facts)?;
        Some(case.applies_and(Term::from(variable).equals(term)))
    }

    /// A definition with these `cases`, unless one may be neither a natural number nor its one infinity.
    fn number(
        &self,
        written: &expr::Definition,
        parameters: &[Variable],
        cases: &Cases<Value>,
    ) -> Option<Meaning> {
        if let [only] = &cases.0[..]
            && only.premises.is_empty()
            && let Some(sum) = only.value.finite().filter(|it| !it.has_open())
        {
            let body = sum.surely_natural(&self.facts)?;
            return Some(Meaning::Number(Function::Defined(definition(
                written,
                "",
                parameters.to_vec(),
                body,
            ))));
        }
        let (value, mut graph, mut otherwise) = (Variable::new("v"), Formula::FALSE, None);
        for case in &cases.0 {
            match case.value.constant().filter(|it| it.is_infinite()) {
                Some(it) if otherwise.get_or_insert(it.clone()) == it => {}
                _ => graph = graph.or(self.graph_of(&value, case)?),
            }
        }
        let (note, all) = (
            ", with its value as one more argument",
            [parameters, &[value]].concat(),
        );
        Some(Meaning::Graph(
            Relation::Defined(definition(written, note, all, graph)),
            otherwise,
        ))
    }
}

fn definition<T>(
    written: &expr::Definition,
    note: &str,
    parameters: Vec<Variable>,
    body: T,
) -> Shared<Definition<T>> {
    Shared::new(Definition {
        name: written.name.clone(),
        about: format!("{}{note}", written.text),
        parameters,
        body,
    })
}
