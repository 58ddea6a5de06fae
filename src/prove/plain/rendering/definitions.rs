//! The user's definitions. One keeps its name where its arguments and its value are natural numbers,
//! and is written out elsewhere.

use std::collections::BTreeMap;

use super::{Frame, Rendered, Renderer};
use crate::expr::{self, Number, Typed, Usage};
use crate::prove::plain::cases::{Cases, Condition, Quantity, Value};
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
}

#[derive(Clone)]
enum Meaning {
    Truth(Relation),
    Number(Function),
    /// The relation of the arguments to a finite value, and the value where there is none.
    Graph(Relation, Option<Number>),
}

impl Renderer<'_> {
    pub(super) fn defined_condition(&mut self, usage: &Usage) -> Rendered<Condition> {
        let Typed::Truth(truth) = &usage.definition.body else {
            unreachable!("its type has been checked")
        };
        let arguments = self.quantities(&usage.arguments)?;
        self.truth_from(&arguments, |this, values| {
            match this.named_use(usage, values) {
                Some(Partial {
                    value: (Meaning::Truth(relation), terms),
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
            let named = (!is_constant).then(|| this.named_use(usage, values));
            let Some(Partial {
                value: (meaning, mut terms),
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
    fn named_use(
        &mut self,
        usage: &Usage,
        values: &[Value],
    ) -> Option<Partial<(Meaning, Vec<Term>)>> {
        let terms = self.naturals(values);
        if terms.defined != Formula::TRUE || self.setting.evaluate.is_some() {
            return None;
        }
        let name = &usage.definition.name;
        if !self.definitions.0.contains_key(name) {
            let named = self.name(&usage.definition);
            self.definitions.0.insert(name.clone(), named);
        }
        let named = self.definitions.0[name].clone()?;
        let defined = named.defined.with(&named.parameters, &terms.value);
        Some(Partial {
            value: (named.meaning, terms.value),
            defined: self.facts.rest_of(&defined),
        })
    }

    /// Whatever keeps it from being rendered alone is reported when it is written out.
    fn name(&mut self, written: &expr::Definition) -> Option<Named> {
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
        let parameters = Vec::from_iter(written.parameters.iter().map(Variable::new));
        // Walnut has no automaton without a variable.
        parameters.first()?;
        let frame = Frame::of(&written.text, &parameters);
        let mut alone = Renderer::new(self.setting, self.definitions, frame);
        let Partial {
            value: meaning,
            defined,
        } = match &written.body {
            Typed::Truth(truth) => alone.condition(truth).ok()?.map(|body| {
                Meaning::Truth(Relation::Defined(definition(
                    written,
                    "",
                    parameters.clone(),
                    body,
                )))
            }),
            Typed::Term(term) => {
                let quantity = alone.quantity(term).ok()?;
                let sum = quantity
                    .only()
                    .and_then(Value::finite)
                    .filter(|it| !it.has_open());
                let meaning = match sum.and_then(|it| it.surely_natural(&alone.facts)) {
                    Some(body) => Meaning::Number(Function::Defined(definition(
                        written,
                        "",
                        parameters.clone(),
                        body,
                    ))),
                    None => {
                        let (value, mut graph, mut otherwise) =
                            (Variable::new("v"), Formula::FALSE, None);
                        for case in &quantity.value.0 {
                            match case.value.constant().filter(|it| it.is_infinite()) {
                                Some(it) if otherwise.get_or_insert(it.clone()) == it => {}
                                _ => graph = graph.or(alone.graph_of(&value, case)?),
                            }
                        }
                        let (note, all) = (
                            ", with its value as one more argument",
                            [&parameters[..], &[value]].concat(),
                        );
                        Meaning::Graph(
                            Relation::Defined(definition(written, note, all, graph)),
                            otherwise,
                        )
                    }
                };
                quantity.map(|_| meaning)
            }
        };
        Some(Named {
            parameters,
            defined,
            meaning,
        })
    }
}
