//! Plain formulas in Walnut's language. It groups `=>` to the left and ranks `&` with `|`, so
//! everything is bracketed.

use dashu_int::UBig;

use super::script::Script;
use crate::expr::Connective;
use crate::prove::plain::{Formula, Function, Quantifier, Relation, Symbol, Term, Variable};
use crate::support::text::joined;
use crate::{Error, Result};

/// Walnut reads a number as a Java `int`.
const LARGEST_NUMERAL: u32 = i32::MAX as u32;

/// A new variable in an atom, and the formula that gives it its value.
struct Auxiliary {
    name: String,
    graph: String,
}

fn numeral(number: &UBig) -> Result<String> {
    match *number <= LARGEST_NUMERAL.into() {
        true => Ok(number.to_string()),
        false => Err(Error::Limit(
            "a multiplier or divisor is too large for Walnut".into(),
        )),
    }
}

impl Script {
    pub fn assert(&mut self, name: &str, sentence: &Formula, about: &str) -> Result<()> {
        let sentence = self.formula(sentence)?;
        self.eval(name, &sentence, about);
        Ok(())
    }

    /// `formula` with a track for each of `variables`, whether it mentions them or not.
    pub fn over(&mut self, variables: &[Variable], formula: &Formula) -> Result<String> {
        let unused = variables.iter().filter(|it| !formula.mentions(it));
        let tracks = unused.map(|it| Term::from(it).equals(it.into()));
        let all = tracks.rfold(formula.clone(), |rest, track| {
            Formula::Logic(Connective::And, [track, rest].into())
        });
        self.formula(&all)
    }

    pub fn formula(&mut self, formula: &Formula) -> Result<String> {
        Ok(match formula {
            Formula::Constant(truth) => format!("0={}", u8::from(!truth)),
            Formula::Holds(relation, arguments) => self.atom(relation, arguments)?,
            Formula::Not(operand) => format!("~{}", self.operand(operand)?),
            Formula::Logic(connective, sides) => {
                let (sign, sides) = match connective {
                    Connective::And => (" & ", formula.joined_by(*connective)),
                    Connective::Or => (" | ", formula.joined_by(*connective)),
                    Connective::Implies => (" => ", Vec::from_iter(&**sides)),
                    Connective::Iff => (" <=> ", Vec::from_iter(&**sides)),
                };
                let anchor = formula.free_variables().into_iter().next();
                let sides = sides.into_iter().map(|side| {
                    let text = self.operand(side)?;
                    // Beside a side with no variable, Walnut would forget those of the other.
                    Ok(
                        match anchor.as_ref().filter(|_| side.free_variables().is_empty()) {
                            Some(anchor) => {
                                format!("({0}={0} <=> {text})", self.bindings.name(anchor))
                            }
                            None => text,
                        },
                    )
                });
                sides.collect::<Result<Vec<_>>>()?.join(sign)
            }
            Formula::Quantified(quantifier, ..) => {
                let (variables, body) = formula.under(*quantifier);
                let names = self.bindings.bind_all(&variables).join(",");
                let body = self.operand(body)?;
                self.bindings.release(variables.len());
                match quantifier {
                    Quantifier::Some => format!("E{names} {body}"),
                    Quantifier::Every => format!("A{names} {body}"),
                }
            }
        })
    }

    fn operand(&mut self, formula: &Formula) -> Result<String> {
        let text = self.formula(formula)?;
        Ok(match formula {
            Formula::Holds(..) if text.starts_with('$') || !text.contains(' ') => text,
            Formula::Not(operand) if matches!(**operand, Formula::Holds(..)) => text,
            Formula::Holds(..) | Formula::Not(_) | Formula::Constant(_) => format!("({text})"),
            Formula::Logic(..) | Formula::Quantified(..) => format!("({text})"),
        })
    }

    fn atom(&mut self, relation: &Relation, arguments: &[Term]) -> Result<String> {
        let mut auxiliaries = Vec::new();
        let arguments = self.terms(arguments, &mut auxiliaries)?;
        let atom = match relation {
            Relation::Compare(comparison) => arguments.join(comparison.symbol()),
            other => self.call(&Symbol::Relation(other.clone()), &arguments),
        };
        self.bindings.release(auxiliaries.len());
        let bound = |body, it: Auxiliary| format!("E{} ({} & ({body}))", it.name, it.graph);
        Ok(auxiliaries.into_iter().rfold(atom, bound))
    }

    fn call(&self, symbol: &Symbol, arguments: &[String]) -> String {
        let meaning = self.meanings.iter().find(|it| it.symbol == *symbol);
        let meaning = meaning.expect("a symbol is defined before its use");
        let ordered =
            (0..arguments.len()).map(|it| &arguments[*meaning.order.get(it).unwrap_or(&it)]);
        format!("${}({})", meaning.name, joined(ordered, ","))
    }

    /// `term` as it stands, unless it needs a variable of its own.
    pub fn simple_term(&mut self, term: &Term) -> Result<Option<String>> {
        let mut auxiliaries = Vec::new();
        let text = self.term(term, &mut auxiliaries)?;
        self.bindings.release(auxiliaries.len());
        Ok(auxiliaries.is_empty().then_some(text))
    }

    fn terms(&mut self, terms: &[Term], auxiliaries: &mut Vec<Auxiliary>) -> Result<Vec<String>> {
        terms.iter().map(|it| self.term(it, auxiliaries)).collect()
    }

    fn term(&mut self, term: &Term, auxiliaries: &mut Vec<Auxiliary>) -> Result<String> {
        let (function, arguments) = match term {
            Term::Variable(variable) => return Ok(self.bindings.name(variable).into()),
            Term::Number(number) => {
                return Ok(numeral(number).unwrap_or_else(|_| self.by_digits(number, auxiliaries)));
            }
            Term::Apply(function, arguments) => (function, arguments),
        };
        let mut texts = self.terms(arguments, auxiliaries)?;
        let unless = |signs: &[char], text: &str| match text.contains(signs) {
            true => format!("({text})"),
            false => text.into(),
        };
        let (sum, any) = (&['+', '-'], &['+', '-', '*', '/']);
        Ok(match function {
            Function::Add => format!("{}+{}", texts[0], unless(sum, &texts[1])),
            Function::Subtract => format!("{}-{}", texts[0], unless(sum, &texts[1])),
            Function::Times(by) => format!("{}*{}", numeral(by)?, unless(any, &texts[0])),
            Function::Quotient(by) => format!("{}/{}", unless(any, &texts[0]), numeral(by)?),
            other => {
                let name = self.bindings.bind(&Variable::new("v"));
                texts.push(name.clone());
                let graph = self.call(&Symbol::Function(other.clone()), &texts);
                auxiliaries.push(Auxiliary {
                    name: name.clone(),
                    graph,
                });
                name
            }
        })
    }

    /// A large number, from its decimal digits by Horner's rule.
    fn by_digits(&mut self, number: &UBig, auxiliaries: &mut Vec<Auxiliary>) -> String {
        let name = self.bindings.bind(&Variable::new("v"));
        let other = self.bindings.bind(&Variable::new("v"));
        self.bindings.release(1);
        let decimal = number.to_string();
        let (head, tail) = decimal.split_at(9);
        let holder = |digits_left: usize| [&name, &other][digits_left % 2];
        let mut graph = format!("{}={head}", holder(tail.len()));
        for (left, digit) in (0..tail.len()).rev().zip(tail.chars()) {
            let (old, new) = (holder(left + 1), holder(left));
            graph = format!("(E{old} ({graph} & {new}=10*{old}+{digit}))");
        }
        auxiliaries.push(Auxiliary {
            name: name.clone(),
            graph,
        });
        name
    }
}
