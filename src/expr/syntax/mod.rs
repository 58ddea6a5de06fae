//! Text to a tree, with one function for each level of precedence, loosest first.

mod heads;
mod lexer;

use std::cmp::Ordering;

pub(super) use heads::{Equation, Name, parse_definition, parse_names};
pub(super) use lexer::Literal;

use self::lexer::{Kind, Token, tokens};
use super::fault::{Fault, Span};
use super::number::{Number, Operator};
use crate::support::text::excerpt;

const MAX_NESTING: usize = 64;

#[derive(Debug)]
pub(super) struct Tree<'a> {
    pub node: Node<'a>,
    pub span: Span,
}

#[derive(Debug)]
pub(super) enum Node<'a> {
    Number(Literal<'a>),
    Name(&'a str),
    Call(&'a str, Vec<Tree<'a>>),
    Negate(Box<Tree<'a>>),
    Arithmetic(Operator, Box<[Tree<'a>; 2]>),
    /// `a < b <= c`: the first operand, then each further link.
    Chain(Box<Tree<'a>>, Vec<(Comparison, Tree<'a>)>),
    Not(Box<Tree<'a>>),
    Logic(Connective, Box<[Tree<'a>; 2]>),
}

impl<'a> Tree<'a> {
    /// The trees just below it, from the left.
    pub fn branches(&self) -> Vec<&Self> {
        match &self.node {
            Node::Number(_) | Node::Name(_) => Vec::new(),
            Node::Call(_, arguments) => arguments.iter().collect(),
            Node::Negate(operand) | Node::Not(operand) => vec![operand],
            Node::Arithmetic(_, sides) | Node::Logic(_, sides) => sides.iter().collect(),
            Node::Chain(first, links) => {
                let rest = links.iter().map(|link| &link.1);
                [&**first].into_iter().chain(rest).collect()
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Connective {
    And,
    Or,
    Implies,
    Iff,
}

/// The orderings that a comparison accepts, one bit each: less, equal, greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Comparison(u8);

impl Comparison {
    const SYMBOLS: [(&str, Self); 6] = [
        ("<", Self::LESS),
        ("<=", Self::AT_MOST),
        ("=", Self::EQUAL),
        ("!=", Self::UNEQUAL),
        (">=", Self::AT_LEAST),
        (">", Self::GREATER),
    ];

    pub const LESS: Self = Self(0b001);
    pub const AT_MOST: Self = Self(0b011);
    pub const AT_LEAST: Self = Self(0b110);
    pub const GREATER: Self = Self(0b100);
    pub const EQUAL: Self = Self(0b010);
    pub const UNEQUAL: Self = Self(0b101);

    #[inline]
    pub fn accepts(self, ordering: Ordering) -> bool {
        self.0 >> (ordering as i8 + 1) & 1 == 1
    }

    /// As the language, and Walnut, write it.
    pub fn symbol(self) -> &'static str {
        let found = Self::SYMBOLS.iter().find(|it| it.1 == self);
        found.expect("each has a symbol").0
    }

    /// The same comparison with its sides exchanged.
    pub fn reversed(self) -> Self {
        Self(self.0.reverse_bits() >> 5)
    }

    /// A whole number above which all compare with `bound` alike.
    pub fn last_told_apart(self, bound: &Number) -> Number {
        let is_like_larger = self.accepts(Ordering::Equal) == self.accepts(Ordering::Greater);
        match bound.clone().floor() {
            Number::Small(whole) if is_like_larger && *bound == Number::Small(whole) => {
                Number::Small(whole.saturating_sub(1))
            }
            floor => floor,
        }
    }
}

type Parsed<'a> = Result<Tree<'a>, Fault>;

pub(super) fn parse(text: &str) -> Parsed<'_> {
    Parser::new(text)?.rest()
}

/// One spelling of an expression that parses, with a space only after a comma and around a word
/// of logic. Run files compare rules by it.
pub(super) fn tidied(text: &str) -> String {
    let spelled = |token: Token| match token.kind {
        Kind::Symbol(",") => ", ".into(),
        Kind::Symbol(word @ ("and" | "or")) => format!(" {word} "),
        Kind::Symbol("not") => "not ".into(),
        _ => token.span.of(text).to_owned(),
    };
    tokens(text).into_iter().flatten().map(spelled).collect()
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    next: usize,
    nesting: usize,
}

fn arithmetic<'a>(operator: Operator, left: Tree<'a>, right: Tree<'a>) -> Tree<'a> {
    let span = left.span.to(right.span);
    let node = Node::Arithmetic(operator, Box::new([left, right]));
    Tree { node, span }
}

fn logic<'a>(connective: Connective, left: Tree<'a>, right: Tree<'a>) -> Tree<'a> {
    let span = left.span.to(right.span);
    let node = Node::Logic(connective, Box::new([left, right]));
    Tree { node, span }
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Result<Self, Fault> {
        Ok(Self {
            text,
            tokens: tokens(text)?,
            next: 0,
            nesting: 0,
        })
    }

    /// All that is left, as one expression.
    fn rest(mut self) -> Parsed<'a> {
        let tree = self.equivalence()?;
        match self.peek().kind {
            Kind::End => Ok(tree),
            Kind::Symbol(",") => Err(self.fault(
                "a comma groups digits only in threes, and only when the whole input is one number; \
                 the decimal mark is a point",
            )),
            Kind::Symbol(")") => Err(self.fault("this `)` closes nothing")),
            _ => Err(self.expected("an operator")),
        }
    }

    fn peek(&self) -> Token<'a> {
        self.tokens[self.next]
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let found = self.peek().kind == Kind::Symbol(symbol);
        self.next += usize::from(found);
        found
    }

    fn eat_one_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        let found = choices.iter().find(|(symbol, _)| self.eat(symbol));
        found.map(|&(_, meaning)| meaning)
    }

    fn fault(&self, why: &str) -> Fault {
        self.peek().span.fault(why)
    }

    fn expected(&self, what: &str) -> Fault {
        self.fault(&match self.peek().kind {
            Kind::End => format!("expected {what}, but the text ends"),
            Kind::Symbol("*") if self.text[..self.peek().span.start].ends_with('*') => {
                format!("expected {what}, found `*`; a power is written `^`")
            }
            _ => format!(
                "expected {what}, found `{}`",
                excerpt(self.peek().span.of(self.text))
            ),
        })
    }

    /// Every recursion goes through here.
    fn nested(&mut self, level: fn(&mut Self) -> Parsed<'a>) -> Parsed<'a> {
        if self.nesting == MAX_NESTING {
            return Err(self.fault(&format!(
                "nested too deeply: the limit is {MAX_NESTING} levels"
            )));
        }
        self.nesting += 1;
        let tree = level(self);
        self.nesting -= 1;
        tree
    }

    /// `level` after a prefix operator, which has just been eaten.
    fn prefixed(
        &mut self,
        wrap: fn(Box<Tree<'a>>) -> Node<'a>,
        level: fn(&mut Self) -> Parsed<'a>,
    ) -> Parsed<'a> {
        let start = self.tokens[self.next - 1].span;
        let operand = self.nested(level)?;
        let span = start.to(operand.span);
        let node = wrap(Box::new(operand));
        Ok(Tree { node, span })
    }

    fn equivalence(&mut self) -> Parsed<'a> {
        let left = self.implication()?;
        if !self.eat("<=>") {
            return Ok(left);
        }
        let right = self.implication()?;
        if self.peek().kind == Kind::Symbol("<=>") {
            return Err(self.fault("a chain of `<=>` is ambiguous: add brackets, or use `and`"));
        }
        Ok(logic(Connective::Iff, left, right))
    }

    fn implication(&mut self) -> Parsed<'a> {
        let left = self.disjunction()?;
        if !self.eat("=>") {
            return Ok(left);
        }
        Ok(logic(
            Connective::Implies,
            left,
            self.nested(Self::implication)?,
        ))
    }

    fn disjunction(&mut self) -> Parsed<'a> {
        let mut tree = self.conjunction()?;
        while self.eat("or") {
            tree = logic(Connective::Or, tree, self.conjunction()?);
        }
        Ok(tree)
    }

    fn conjunction(&mut self) -> Parsed<'a> {
        let mut tree = self.negation()?;
        while self.eat("and") {
            tree = logic(Connective::And, tree, self.negation()?);
        }
        Ok(tree)
    }

    fn negation(&mut self) -> Parsed<'a> {
        if self.eat("not") {
            self.prefixed(Node::Not, Self::negation)
        } else {
            self.comparison()
        }
    }

    fn comparison(&mut self) -> Parsed<'a> {
        let first = self.sum()?;
        let mut span = first.span;
        let mut links = Vec::new();
        while let Some(comparison) = self.eat_one_of(&Comparison::SYMBOLS) {
            let operand = self.sum()?;
            span = span.to(operand.span);
            links.push((comparison, operand));
        }
        if links.is_empty() {
            return Ok(first);
        }
        let node = Node::Chain(Box::new(first), links);
        Ok(Tree { node, span })
    }

    fn sum(&mut self) -> Parsed<'a> {
        let mut tree = self.product()?;
        while let Some(operator) =
            self.eat_one_of(&[("+", Operator::Add), ("-", Operator::Subtract)])
        {
            tree = arithmetic(operator, tree, self.product()?);
        }
        Ok(tree)
    }

    fn product(&mut self) -> Parsed<'a> {
        let symbols = [
            ("*", Operator::Multiply),
            ("/", Operator::Divide),
            ("%", Operator::Remainder),
        ];
        let mut tree = self.signed()?;
        let mut last = Operator::Multiply;
        loop {
            if let Some(operator) = self.eat_one_of(&symbols) {
                last = operator;
            } else if !self.is_juxtaposed() {
                return Ok(tree);
            } else if last != Operator::Multiply {
                return Err(self.fault(
                    "ambiguous: this factor could be above or below the line; add brackets or `*`",
                ));
            }
            tree = arithmetic(last, tree, self.signed()?);
        }
    }

    /// Whether a factor follows a number or a bracket with no sign between, as in `2k`.
    fn is_juxtaposed(&self) -> bool {
        matches!(
            self.tokens[self.next - 1].kind,
            Kind::Number(_) | Kind::Symbol(")")
        ) && matches!(self.peek().kind, Kind::Name(_) | Kind::Symbol("("))
    }

    fn signed(&mut self) -> Parsed<'a> {
        if self.eat("-") {
            return self.prefixed(Node::Negate, Self::signed);
        }
        self.eat("+");
        let base = self.atom()?;
        if !self.eat("^") {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed)?;
        if self.is_juxtaposed() {
            return Err(self.fault(
                "ambiguous: this factor could be in the exponent or after it; add brackets or `*`",
            ));
        }
        Ok(arithmetic(Operator::Power, base, exponent))
    }

    fn atom(&mut self) -> Parsed<'a> {
        let first = self.peek();
        if !matches!(
            first.kind,
            Kind::Number(_) | Kind::Name(_) | Kind::Symbol("(")
        ) {
            return Err(self.expected("a number, a name or `(`"));
        }
        self.next += 1;
        let node = match first.kind {
            Kind::Number(literal) => Node::Number(literal),
            Kind::Name(name) if self.eat("(") => Node::Call(name, self.arguments()?),
            Kind::Name(name) => Node::Name(name),
            _ => {
                let inner = self.nested(Self::equivalence)?;
                if !self.eat(")") {
                    return Err(self.expected("`)`"));
                }
                inner.node
            }
        };
        let span = first.span.to(self.tokens[self.next - 1].span);
        Ok(Tree { node, span })
    }

    fn arguments(&mut self) -> Result<Vec<Tree<'a>>, Fault> {
        let mut arguments = Vec::new();
        while !self.eat(")") {
            if !arguments.is_empty() && !self.eat(",") {
                return Err(self.expected("`,` or `)`"));
            }
            arguments.push(self.nested(Self::equivalence)?);
        }
        Ok(arguments)
    }
}
