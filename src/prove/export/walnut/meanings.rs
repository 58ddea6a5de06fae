//! The functions and relations of plain formulas, as Walnut's definitions.
//!
//! It takes the arguments of a `def` in alphabetical order, so they are a, b and c here.

use std::slice::from_ref;

use super::script::{Meaning, Script};
use crate::automata::Precision;
use crate::prove::export::dossier::Chapter;
use crate::prove::plain::{
    Counting, Cut, Decider, Formula, Function, Relation, Symbol, Term, Variable,
};
use crate::search::GrundyValue;
use crate::support::text::joined;
use crate::{Control, Result};

/// After the digit at which a part was found.
const LATER_DIGITS: &str = "([0,0]|[1,0])*";

impl Script {
    fn means(&mut self, symbol: &Symbol, name: String) {
        let (symbol, order) = (symbol.clone(), Vec::new());
        self.meanings.push(Meaning {
            symbol,
            name,
            order,
        });
    }

    fn knows(&self, symbol: &Symbol) -> bool {
        self.meanings.iter().any(|it| it.symbol == *symbol)
    }

    /// Defines `symbol` if it asks nothing about the game, and needs no guess.
    pub fn define(&mut self, symbol: &Symbol) -> Result<()> {
        use {Function::*, Relation::*};
        let name = match symbol {
            _ if self.knows(symbol) => return Ok(()),
            Symbol::Function(function) => match function {
                Excess => self.def("excess", "(a>=b & a=b+c) | (a<b & c=0)", "c is a - b, or 0 if that is negative."),
                Remainder(by) => self.def(
                    &format!("mod_{by}"),
                    &format!("b<{by} & (Ec a={by}*c+b)"),
                    &format!("b is the remainder of a by {by}."),
                ),
                Min => self.def("min", "(a<=b & c=a) | (a>b & c=b)", "c is the smaller of a and b."),
                Max => self.def("max", "(a>=b & c=a) | (a<b & c=b)", "c is the larger of a and b."),
                Xor => self.pattern("xor", 3, "([0,0,0]|[0,1,1]|[1,0,1]|[1,1,0])*", "The third number is the nim-sum of the other two."),
                FloorPhi => self.floor_phi(),
                Function::Defined(it) => {
                    let value = Variable::new("v");
                    let graph = Term::from(&value).equals(it.body.clone());
                    let about = format!("{}, with its value as one more argument.", it.about);
                    let all = [&it.parameters[..], &[value]].concat();
                    return self.define_own(symbol, &it.name, &all, &graph, &about);
                }
                Add | Subtract | Times(_) | Quotient(_) | Remoteness | Grundy(_) | Count(..) => return Ok(()),
            },
            Symbol::Relation(relation) => match relation {
                IsFibonacci => self.pattern("is_fib", 1, "0*1?0*", "A Fibonacci number has one 1 at most."),
                HasPart => self.pattern(
                    "has_part",
                    2,
                    &format!("{LATER_DIGITS}[1,1]{LATER_DIGITS}"),
                    "The second number is one of the parts of the first.",
                ),
                Part(index) => self.pattern(
                    &format!("part_{index}"),
                    2,
                    &format!("{}[0,0]*[1,1]{LATER_DIGITS}", "[0,0]*[1,0]".repeat(*index as usize - 1)),
                    &format!("The second number is z(the first, {index}). There is none where that is inf."),
                ),
                Relation::Defined(it) => {
                    return self.define_own(symbol, &it.name, &it.parameters, &it.body, &format!("{}.", it.about));
                }
                Compare(_) | Wins | LeastTake | SharedWins | SharedLeastTake => return Ok(()),
                GrundyIs(_) | GrundyAtLeast(_) => return Ok(()),
            },
        };
        self.means(symbol, name);
        Ok(())
    }

    fn floor_phi(&mut self) -> String {
        self.pattern(
            "shift",
            2,
            "([0,0]|[1,0][0,1])*",
            "The second number has the digits of the first, one place higher.",
        );
        self.def(
            "under_phi",
            "(a=0 & b=0) | (Ec ($.shift(a-1,c) & b<=c+1))",
            "A guess for b <= phi*a.",
        );
        self.eval(
            "under_phi_induction",
            "Aa,b $.under_phi(a,b) <=> (b<=a | (a>=1 & ~$.under_phi(b-a,a)))",
            "It is right, by Euclid's algorithm, since phi = 1 + 1/phi.",
        );
        self.def(
            "floor_phi",
            "$.under_phi(a,b) & ~$.under_phi(a,b+1)",
            "b is floor(phi*a).",
        )
    }

    fn define_own(
        &mut self,
        symbol: &Symbol,
        wish: &str,
        parameters: &[Variable],
        body: &Formula,
        about: &str,
    ) -> Result<()> {
        let names = self.bindings.bind_all(parameters);
        let body = self.over(parameters, body)?;
        self.bindings.release(names.len());
        let mut order = Vec::from_iter(0..names.len());
        order.sort_by_key(|&it| &names[it]);
        let about = format!(
            "{about} It takes {}.",
            joined(order.iter().map(|&it| &names[it]), ", ")
        );
        let name = self.names.fresh(&format!("let {wish}"));
        let (symbol, name) = (symbol.clone(), self.def(&name, &body, &about));
        self.meanings.push(Meaning {
            symbol,
            name,
            order,
        });
        Ok(())
    }

    /// Defines any symbol. The inductions of `chapter` must be written.
    pub fn define_for_claims(
        &mut self,
        symbol: &Symbol,
        chapter: &Chapter,
        control: &Control,
    ) -> Result<()> {
        let next = chapter.lemmas.next_value();
        let unreached = Symbol::Relation(Relation::GrundyAtLeast(GrundyValue::MAX));
        if chapter.needs_all_values(symbol) && !self.knows(&unreached) {
            let name = self.at_least(next, next);
            let about = format!("No state has a Grundy value from {next} on.");
            self.eval("all_values", &format!("An,q ~${name}(n,q)"), &about);
            self.means(&unreached, name);
        }
        let lemma = |name: &str| format!("{}{name}", self.prefix);
        let name = match symbol {
            _ if self.knows(symbol) => return Ok(()),
            Symbol::Relation(Relation::Wins) => lemma("wins"),
            Symbol::Relation(Relation::LeastTake) => lemma("least_take"),
            Symbol::Function(Function::Remoteness) => lemma("remoteness"),
            Symbol::Relation(Relation::GrundyIs(value)) if *value < next => lemma(&format!("grundy_{value}")),
            Symbol::Relation(Relation::GrundyIs(value) | Relation::GrundyAtLeast(value)) => self.at_least(*value, next),
            Symbol::Relation(Relation::SharedWins) => {
                self.def("shared_wins", "~$.two_piles(a,b,c)", "The piles a and b win under the limit c.")
            }
            Symbol::Relation(Relation::SharedLeastTake) => self.def(
                "shared_least_take",
                "~$.two_piles(a,b,c) & (Ad d<c => $.two_piles(a,b,d))",
                "c is the least limit under which the piles a and b win, and so their least winning take.",
            ),
            Symbol::Function(Function::Grundy(cut)) => self.grundy(*cut, next),
            Symbol::Function(Function::Count(counting, Some(precision))) => self.count(counting, *precision, chapter, control)?,
            Symbol::Function(_) | Symbol::Relation(_) => return self.define(symbol),
        };
        self.means(symbol, name);
        Ok(())
    }

    /// The states with at least this `value`. The inductions have named them below `next`, and no
    /// value past that is asked about unless no state has it.
    fn at_least(&mut self, value: GrundyValue, next: GrundyValue) -> String {
        let symbol = Symbol::Relation(Relation::GrundyAtLeast(next));
        if value >= next && !self.knows(&symbol) {
            let name = self.define_at_least(next);
            self.means(&symbol, name);
        }
        format!("{}at_least_{}", self.prefix, value.min(next))
    }

    fn grundy(&mut self, cut: Cut, next: GrundyValue) -> String {
        let (name, most, about) = match cut {
            Cut::At(most) => (
                format!("grundy_up_to_{most}"),
                most,
                format!(", or {most} if that is less"),
            ),
            Cut::ByLimit(most) => (
                format!("grundy_within_{most}"),
                most,
                format!(
                    ", if b is {most}. A state has no more values below its own than it has moves"
                ),
            ),
            Cut::ByGame => ("grundy".into(), next, String::new()),
        };
        let (most, top) = (most.min(next), self.at_least(most, next));
        let lower = (0..most).map(|value| format!("(c={value} & $.grundy_{value}(a,b)) | "));
        let formula = format!("{}(c={most} & ${top}(a,b))", String::from_iter(lower));
        self.def(
            &name,
            &formula,
            &format!("c is the Grundy value of (a, b){about}."),
        )
    }

    /// Walnut cannot count. It is given a guess for the count below each bound, and its induction.
    fn count(
        &mut self,
        counting: &Counting,
        precision: Precision,
        chapter: &Chapter,
        control: &Control,
    ) -> Result<String> {
        let (name, logic) = (self.names.fresh("count"), chapter.logic(control));
        let running = Decider::new(&logic, &chapter.lemmas).running_count(counting, precision)?;
        self.load(&format!("{name}_below"), &running);

        // These names are in alphabetical order, and before y and z.
        let places = 0..counting.parameters.len();
        let tracks = Vec::from_iter(
            places
                .map(|it| format!("x{it:x}"))
                .chain(["y".into()])
                .map(Variable::new),
        );
        let all = [&counting.parameters[..], from_ref(&counting.variable)].concat();
        let condition = counting
            .condition
            .with(&all, &Vec::from_iter(tracks.iter().map(Term::from)));
        let names = self.bindings.bind_all(&tracks);
        let condition = self.over(&tracks, &condition)?;
        self.bindings.release(names.len());
        let own = all
            .iter()
            .zip(&names)
            .map(|(old, new)| format!("{new} for {}", **old));
        let about = format!(
            "y is counted in {}, with {}.",
            counting.text,
            joined(own, ", ")
        );
        self.def(&format!("{name}_has"), &condition, &about);

        let given = String::from_iter(names[..names.len() - 1].iter().map(|it| format!("{it},")));
        let (has, below) = (
            format!("$.{name}_has({given}"),
            format!("$.{name}_below({given}"),
        );
        let (first, last) = (precision.cap, precision.cap + precision.modulus - 1);
        let one_more = format!("((w<{last} & z=w+1) | (w={last} & z={first}))");
        let step = format!("({has}y-1) & {one_more}) | (~{has}y-1) & z=w)");
        let kept = match precision.modulus {
            1 => format!("or {first} if that is less"),
            modulus => format!("modulo {modulus}"),
        };
        self.eval(
            &format!("{name}_induction"),
            &format!("A{given}y,z {below}y,z) <=> ((y=0 & z=0) | (Ew ({below}y-1,w) & ({step}))))"),
            &format!(
                "{}{name}_below accepts a bound y and the count z of those below it, {kept}.",
                self.prefix
            ),
        );
        let whole = format!("Ey ((Aw ({has}w) => w<y)) & {below}y,z))");
        Ok(self.def(
            &name,
            &whole,
            &format!("If they are finitely many, z is the count of them all, {kept}. No more of it matters to the claim."),
        ))
    }
}
