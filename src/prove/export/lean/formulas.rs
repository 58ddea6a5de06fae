//! Plain formulas in Lean's language.

use crate::expr::{Comparison, Connective};
use crate::prove::export::names::{Bindings, Names};
use crate::prove::plain::{Cut, Definition, Formula, Function, Quantifier, Relation, Symbol, Term};
use crate::support::escape::one_line;

const WIDTH: usize = 100;

/// What the statements and their proofs call by name. Within its namespace, a claim or a definition
/// with one of these names would be taken for it.
const GLOBALS: &str = "Nat Prop True False min max some z IsFib floorPhi Wins LeastTake SharedWins \
    SharedLeastTake remoteness grundy binary zeckendorf Let Claim HasValue Proof";

/// The last part of the name of a claim or a definition.
pub(super) fn global(name: String) -> String {
    match GLOBALS.split(' ').any(|it| it == name) || name.ends_with("Formula") {
        true => name + "'",
        false => name,
    }
}

/// A letter with any digits after it is no keyword and no global, except for `z`. Nor is a word with a prime.
fn spell(name: &str) -> String {
    match name != "z" && name[1..].bytes().all(|it| it.is_ascii_digit()) {
        true => name.into(),
        false => format!("{name}'"),
    }
}

/// Nothing on one line can end a comment of this kind.
pub(super) fn comment(text: &str) -> String {
    format!("-- {}\n", one_line(text))
}

/// `code` in lines of the usual width. It is broken after a connective, within as few brackets as will do.
pub(super) fn wrapped(code: &str) -> String {
    /// How far a line must have come before it is broken.
    const SHORTEST: usize = 40;
    struct Word<'a> {
        text: &'a str,
        /// The less, the better a break after it.
        harm: (bool, i64, bool),
    }
    let mut depth = 0;
    let words = code.split_inclusive(' ').map(|text| {
        depth += text.matches('(').count() as i64 - text.matches(')').count() as i64;
        let ends_in = |signs: &str| text.trim_end().ends_with(|c| signs.contains(c));
        let harm = (!ends_in("∧∨→↔,") && text != ":= ", depth, ends_in("∧"));
        Word { text, harm }
    });
    let (words, mut lines) = (Vec::from_iter(words), Vec::new());
    let mut rest = &words[..];
    while !rest.is_empty() {
        let indent = if lines.is_empty() { "" } else { "    " };
        let ends = rest.iter().scan(indent.len(), |end, word| {
            *end += word.text.chars().count();
            Some(*end)
        });
        let ends = Vec::from_iter(ends.take_while(|&it| it <= WIDTH));
        let breaks = (0..ends.len()).rev().filter(|&it| ends[it] >= SHORTEST);
        let count = match breaks.min_by_key(|&it| rest[it].harm) {
            Some(last) if ends.len() < rest.len() => last + 1,
            _ => rest.len().min(ends.len() + 1),
        };
        let line = String::from_iter(rest[..count].iter().map(|it| it.text));
        lines.push(format!("{indent}{}", line.trim_end()));
        rest = &rest[count..];
    }
    lines.join("\n")
}

/// How tightly a piece of code holds together, as Lean ranks it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Rank {
    Binder,
    Iff,
    Implies,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Application,
    Atom,
}

struct Code {
    text: String,
    rank: Rank,
}

impl Rank {
    fn of(self, text: impl Into<String>) -> Code {
        Code {
            text: text.into(),
            rank: self,
        }
    }
}

impl Code {
    fn at_least(&self, rank: Rank) -> String {
        match self.rank >= rank {
            true => self.text.clone(),
            false => format!("({})", self.text),
        }
    }
}

fn applied(name: &str, arguments: &[Code]) -> Code {
    let arguments = arguments
        .iter()
        .map(|it| format!(" {}", it.at_least(Rank::Atom)));
    Rank::Application.of(name.to_owned() + &String::from_iter(arguments))
}

fn sign(comparison: Comparison) -> &'static str {
    match comparison.symbol() {
        "<=" => "≤",
        ">=" => "≥",
        "!=" => "≠",
        same => same,
    }
}

pub(super) struct Printer {
    pub bindings: Bindings,
    names: Names,
    /// The user's definitions.
    defined: Vec<(Symbol, String)>,
}

impl Printer {
    pub fn new() -> Self {
        Self {
            bindings: Bindings::new(spell),
            names: Names::default(),
            defined: Vec::new(),
        }
    }

    /// The definition of `symbol`, if it is the user's own.
    pub fn define(&mut self, symbol: &Symbol) -> String {
        if let Symbol::Function(Function::Defined(it)) = symbol {
            self.definition(symbol, it, "Nat", Self::term)
        } else if let Symbol::Relation(Relation::Defined(it)) = symbol {
            self.definition(symbol, it, "Prop", Self::formula)
        } else {
            String::new()
        }
    }

    fn definition<T>(
        &mut self,
        symbol: &Symbol,
        it: &Definition<T>,
        kind: &str,
        print: fn(&mut Self, &T) -> String,
    ) -> String {
        let name = format!("Let.{}", global(self.names.fresh(&it.name)));
        let parameters = self.bindings.bind_all(&it.parameters).join(" ");
        let body = wrapped(&format!("  {}", print(self, &it.body)));
        self.bindings.release(it.parameters.len());
        self.defined.push((symbol.clone(), name.clone()));
        format!(
            "\n{}abbrev {name} ({parameters} : Nat) : {kind} :=\n{body}\n",
            comment(&it.about)
        )
    }

    pub fn name_of(&self, symbol: Symbol) -> &str {
        let defined = self.defined.iter().find(|it| it.0 == symbol);
        &defined.expect("a symbol is defined before its use").1
    }

    pub fn formula(&mut self, formula: &Formula) -> String {
        self.proposition(formula).text
    }

    pub fn term(&mut self, term: &Term) -> String {
        self.number(term).text
    }

    fn proposition(&mut self, formula: &Formula) -> Code {
        match formula {
            Formula::Constant(truth) => Rank::Atom.of(if *truth { "True" } else { "False" }),
            Formula::Holds(relation, arguments) => self.atom(relation, arguments),
            Formula::Not(operand) => {
                if let Formula::Holds(Relation::GrundyAtLeast(value), state) = &**operand {
                    return Rank::Comparison.of(format!(
                        "{} < {value}",
                        applied("grundy", &self.numbers(state)).text
                    ));
                }
                Rank::Not.of(format!(
                    "¬ {}",
                    self.proposition(operand).at_least(Rank::Application)
                ))
            }
            Formula::Logic(connective, sides) => {
                let (sign, rank, least) = match connective {
                    Connective::And => (" ∧ ", Rank::And, Rank::And),
                    Connective::Or => (" ∨ ", Rank::Or, Rank::Or),
                    Connective::Implies => (" → ", Rank::Implies, Rank::Or),
                    Connective::Iff => (" ↔ ", Rank::Iff, Rank::Or),
                };
                rank.of(sides
                    .each_ref()
                    .map(|it| self.proposition(it).at_least(least))
                    .join(sign))
            }
            Formula::Quantified(quantifier, ..) => {
                let (variables, body) = formula.under(*quantifier);
                let names = self.bindings.bind_all(&variables).join(" ");
                let body = self.proposition(body).text;
                self.bindings.release(variables.len());
                Rank::Binder.of(match quantifier {
                    Quantifier::Some => format!("∃ {names} : Nat, {body}"),
                    Quantifier::Every => format!("∀ {names} : Nat, {body}"),
                })
            }
        }
    }

    fn atom(&mut self, relation: &Relation, arguments: &[Term]) -> Code {
        let arguments = self.numbers(arguments);
        let compared = |left: &str, sign: &str, right: &str| {
            Rank::Comparison.of(format!("{left} {sign} {right}"))
        };
        let grundy = || applied("grundy", &arguments).text;
        match relation {
            Relation::Compare(it) => compared(&arguments[0].text, sign(*it), &arguments[1].text),
            Relation::Part(index) => {
                let part = format!("{} {index}", applied("z", &arguments[..1]).text);
                compared(&part, "=", &applied("some", &arguments[1..]).text)
            }
            Relation::GrundyIs(value) => compared(&grundy(), "=", &value.to_string()),
            Relation::GrundyAtLeast(value) => compared(&grundy(), "≥", &value.to_string()),
            Relation::IsFibonacci => applied("IsFib", &arguments),
            Relation::Wins => applied("Wins", &arguments),
            Relation::LeastTake => applied("LeastTake", &arguments),
            Relation::SharedWins => applied("SharedWins", &arguments),
            Relation::SharedLeastTake => applied("SharedLeastTake", &arguments),
            Relation::Defined(_) => {
                applied(self.name_of(Symbol::Relation(relation.clone())), &arguments)
            }
            Relation::HasPart => unreachable!("Lean is given no counts"),
        }
    }

    fn numbers(&mut self, terms: &[Term]) -> Vec<Code> {
        terms.iter().map(|it| self.number(it)).collect()
    }

    fn number(&mut self, term: &Term) -> Code {
        let (function, arguments) = match term {
            Term::Number(number) => return Rank::Atom.of(number.to_string()),
            Term::Variable(variable) => return Rank::Atom.of(self.bindings.name(variable)),
            Term::Apply(function, arguments) => (function, self.numbers(arguments)),
        };
        let at = |place: usize, rank| arguments[place].at_least(rank);
        let sum = |sign| {
            Rank::Sum.of(format!(
                "{} {sign} {}",
                at(0, Rank::Sum),
                at(1, Rank::Product)
            ))
        };
        match function {
            Function::Add => sum("+"),
            Function::Subtract | Function::Excess => sum("-"),
            Function::Times(by) => Rank::Product.of(format!("{by} * {}", at(0, Rank::Application))),
            Function::Quotient(by) => Rank::Product.of(format!("{} / {by}", at(0, Rank::Product))),
            Function::Remainder(by) => Rank::Product.of(format!("{} % {by}", at(0, Rank::Product))),
            Function::Xor => Rank::Atom.of(format!(
                "({} ^^^ {})",
                at(0, Rank::Application),
                at(1, Rank::Application)
            )),
            Function::Min => applied("min", &arguments),
            Function::Max => applied("max", &arguments),
            Function::FloorPhi => applied("floorPhi", &arguments),
            Function::Remoteness => applied("remoteness", &arguments),
            Function::Grundy(Cut::ByLimit(_) | Cut::ByGame) => applied("grundy", &arguments),
            Function::Grundy(Cut::At(most)) => applied(
                "min",
                &[
                    applied("grundy", &arguments),
                    Rank::Atom.of(most.to_string()),
                ],
            ),
            Function::Defined(_) => {
                applied(self.name_of(Symbol::Function(function.clone())), &arguments)
            }
            Function::Count(..) => unreachable!("Lean is given no counts"),
        }
    }
}
