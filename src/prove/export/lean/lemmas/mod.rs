//! `Guesses.lean` and `Lemmas.lean`: for each symbol of a statement, a formula that automata decide.

mod declarations;

use std::collections::{BTreeMap, BTreeSet};

use super::formulas::wrapped;

use crate::automata::{Automaton, Numeration};
use crate::prove::Lemma;
use crate::prove::export::dossier::Chapter;

use crate::prove::plain::{
    Cut, Decider, Definition, Formula, Function, PlainGame, Relation, Shared, Symbol, Symbols,
    Variable,
};
use crate::search::GrundyValue;
use crate::support::text::joined;
use crate::{Control, Error, Result};

/// The kernel is given a test of up to this many moves of automata.
const KERNEL_MOVES: u64 = 60_000;
pub(super) const KERNEL_MOVES_A_SECOND: u64 = 2_000;
/// About what the induction of ⌊φx⌋ or of the nim-sum takes.
const ARITHMETIC_MOVES: u64 = 15_000;
/// What the rest of a theorem takes, however small its test.
const MOVES_OF_A_THEOREM: u64 = 1_000;
/// Compiled code is about this many times as quick.
const COMPILED_SPEEDUP: u64 = 100;
/// Lean would need many GB for an automaton with more states.
const MOST_STATES: usize = 2_000_000;

/// Something that is declared in `Lemmas.lean`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Piece {
    Rules,
    Greedy,
    IsGrundy,
    IsFib,
    Part(u64),
    FloorPhi,
    Xor,
    Wins,
    LeastTake,
    Remoteness,
    TwoPiles,
    SharedLeastTake,
    AtLeast(GrundyValue),
    GrundyIs(GrundyValue),
    GrundyUpTo(GrundyValue),
    GrundyAtLimit(GrundyValue),
    Grundy,
    /// No state has a Grundy value past those with lemmas.
    AllValues,
    /// The user's relation at this place among `Support::defined`.
    Defined(usize),
}

impl Piece {
    fn of(symbol: &Symbol) -> Option<Self> {
        use {Function::*, Relation::*};
        Some(match symbol {
            Symbol::Function(function) => match function {
                Xor => Self::Xor,
                FloorPhi => Self::FloorPhi,
                Remoteness => Self::Remoteness,
                Grundy(Cut::At(most)) => Self::GrundyUpTo(*most),
                Grundy(Cut::ByLimit(limit)) => Self::GrundyAtLimit(*limit),
                Grundy(Cut::ByGame) => Self::Grundy,
                Add | Subtract | Excess | Times(_) | Quotient(_) | Remainder(_) | Min | Max => {
                    return None;
                }
                Count(..) | Function::Defined(_) => return None,
            },
            Symbol::Relation(relation) => match relation {
                IsFibonacci => Self::IsFib,
                Part(index) => Self::Part(*index),
                Wins => Self::Wins,
                LeastTake => Self::LeastTake,
                SharedWins => Self::TwoPiles,
                SharedLeastTake => Self::SharedLeastTake,
                GrundyIs(value) => Self::GrundyIs(*value),
                GrundyAtLeast(value) => Self::AtLeast(*value),
                Compare(_) | HasPart | Relation::Defined(_) => return None,
            },
        })
    }

    /// That of its formula, if it has one.
    fn name(self) -> Option<String> {
        let stem = match self {
            Self::Rules | Self::Greedy | Self::IsGrundy | Self::AllValues => return None,
            Self::IsFib => "isFib".into(),
            Self::Part(index) => format!("part{index}"),
            Self::FloorPhi => "floorPhi".into(),
            Self::Xor => "xor".into(),
            Self::Wins => "wins".into(),
            Self::LeastTake => "leastTake".into(),
            Self::SharedLeastTake => "sharedLeastTake".into(),
            Self::Remoteness => "remoteness".into(),
            Self::TwoPiles => "twoPiles".into(),
            Self::AtLeast(value) => format!("atLeast{value}"),
            Self::GrundyIs(value) => format!("grundyIs{value}"),
            Self::GrundyUpTo(most) => format!("grundyUpTo{most}"),
            Self::GrundyAtLimit(limit) => format!("grundyAtLimit{limit}"),
            Self::Grundy => "grundy".into(),
            Self::Defined(place) => format!("let{}", place + 1),
        };
        Some(stem + "Formula")
    }
}

/// One use of the tactic `automata`.
pub(super) struct Run {
    pub tactic: String,
    /// The formulas that it may use, in brackets.
    list: String,
    /// The theorems, this one among them, that trust the compiler.
    compiled: BTreeSet<String>,
}

impl Run {
    pub fn is_compiled(&self) -> bool {
        !self.compiled.is_empty()
    }

    /// What stands before each declaration that belongs to it.
    pub fn option(&self) -> &'static str {
        if self.is_compiled() {
            "set_option automata.trustCompiler true in\n"
        } else {
            ""
        }
    }

    /// As `#print axioms` has them: shorter names first, and then part by part.
    pub fn axioms_in_order(&self) -> Vec<String> {
        let mut all = Vec::from_iter(
            self.compiled
                .iter()
                .map(|it| format!("{it}._native.automata.ax_1")),
        );
        all.sort_by_cached_key(|it| {
            (
                it.matches('.').count(),
                Vec::from_iter(it.split('.').map(String::from)),
            )
        });
        all
    }
}

/// The two modules, as far as the claims so far need them.
pub(super) struct Support<'a> {
    chapter: &'a Chapter,
    control: &'a Control,
    game: Option<PlainGame>,
    /// The namespace with a dot, if there is one.
    qualifier: String,
    digits: &'static str,
    /// For each, the theorems behind it that trust the compiler.
    declared: BTreeMap<Piece, BTreeSet<String>>,
    defined: Vec<Shared<Definition<Formula>>>,
    pub guesses: String,
    pub lemmas: String,
    /// What all its tests take, in moves of the kernel.
    pub effort: u64,
}

impl<'a> Support<'a> {
    pub fn new(chapter: &'a Chapter, qualifier: String, control: &'a Control) -> Result<Self> {
        Ok(Self {
            chapter,
            control,
            game: chapter.plain_game()?,
            qualifier,
            digits: match chapter.numeration {
                Numeration::Zeckendorf => "zeckendorf",
                Numeration::Binary => "binary",
            },
            declared: BTreeMap::new(),
            defined: Vec::new(),
            guesses: String::new(),
            lemmas: String::new(),
            effort: 0,
        })
    }

    /// How `theorem` proves `sentence`, which has these `symbols`.
    pub fn run(&mut self, theorem: &str, symbols: &Symbols, sentence: &Formula) -> Result<Run> {
        self.test(theorem, &self.pieces_for(symbols), self.moves_of(sentence)?)
    }

    fn pieces_for(&self, symbols: &Symbols) -> Vec<Piece> {
        let own = |symbol: &Symbol| {
            let is_it = |it| *symbol == Symbol::Relation(Relation::Defined(it));
            self.defined
                .iter()
                .cloned()
                .position(is_it)
                .map(Piece::Defined)
        };
        symbols
            .0
            .iter()
            .filter_map(|it| Piece::of(it).or_else(|| own(it)))
            .collect()
    }

    /// Gives the user's relation `name` a formula of its own. To put sums into its automaton costs
    /// far less than to put them into its body.
    pub fn define(&mut self, definition: &Shared<Definition<Formula>>, name: &str) -> Result<()> {
        /// A formula of the library has no more variables.
        const MOST: usize = 8;
        let (count, piece) = (
            definition.parameters.len(),
            Piece::Defined(self.defined.len()),
        );
        if count <= MOST {
            let run = self.using(&self.pieces_for(&Symbols::of([&definition.body])))?;
            let arguments = String::from_iter((0..count).map(|it| format!(" (x {it})")));
            let behind = self.formula(
                piece,
                &format!("{name}{arguments}"),
                "by formula{list}",
                run,
            );
            self.declared.insert(piece, behind);
            self.defined.push(definition.clone());
        }
        Ok(())
    }

    fn moves_of(&self, formula: &Formula) -> Result<u64> {
        let logic = self.chapter.logic(self.control).within(MOST_STATES);
        let mut decider = Decider::new(&logic, &self.chapter.lemmas);
        let too_large = |error: Error| {
            error.reword_limit(|why| format!("it is too large for Lean, since {why}"))
        };
        decider
            .set_of(&formula.free_variables(), formula)
            .map_err(too_large)?;
        Ok(decider.moves)
    }

    /// Declares `pieces`. It gives their formulas, and what they trust.
    fn using(&mut self, pieces: &[Piece]) -> Result<Run> {
        let (mut compiled, pieces) = (BTreeSet::new(), BTreeSet::from_iter(pieces.iter().copied()));
        for &piece in &pieces {
            if !self.declared.contains_key(&piece) {
                let behind = self.declare(piece)?;
                self.declared.insert(piece, behind);
            }
            compiled.extend(self.declared[&piece].iter().cloned());
        }
        let list = match joined(pieces.iter().filter_map(|it| it.name()), ", ").as_str() {
            "" => String::new(),
            names => format!(" [{names}]"),
        };
        Ok(Run {
            tactic: format!("automata {}{list}", self.digits),
            list,
            compiled,
        })
    }

    /// The kernel cannot use what compiled code has read, so the compiler is trusted from there on.
    fn test(&mut self, theorem: &str, pieces: &[Piece], moves: u64) -> Result<Run> {
        let mut run = self.using(pieces)?;
        if moves > KERNEL_MOVES || run.is_compiled() {
            run.compiled.insert(format!("{}{theorem}", self.qualifier));
        }
        self.effort += MOVES_OF_A_THEOREM;
        self.effort += moves
            / if run.is_compiled() {
                COMPILED_SPEEDUP
            } else {
                1
            };
        Ok(run)
    }

    /// The test of the induction of `lemma`, whose guess is called `stem`Guess.
    fn induction(&mut self, stem: &str, lemma: Lemma, pieces: &[Piece]) -> Result<Run> {
        let game = self.game.as_ref().expect("a lemma has a game");
        let of_game = Symbols::of([&game.allowed, &game.sets]).0.into_iter();
        let pieces = Vec::from_iter(
            of_game
                .filter_map(|it| Piece::of(&it))
                .chain([Piece::Rules])
                .chain(pieces.iter().copied()),
        );
        let (_, proved) = (self.chapter.lemmas.all().find(|it| it.0 == lemma))
            .expect("it is proved before its use");
        let of_moves = self.moves_of(&game.allowed)? + self.moves_of(&game.sets)?;
        // Lean builds each automaton whole, and so makes several of the size of the largest here.
        let moves = ((proved.largest as u64 * 32) << lemma.arity()) + of_moves;
        let run = self.test(&format!("{stem}_iff"), &pieces, moves)?;
        self.guess(
            stem,
            proved.moves_to_it.as_ref().unwrap_or(&proved.automaton),
            &run,
        );
        Ok(run)
    }

    fn guess(&mut self, stem: &str, automaton: &Automaton, run: &Run) {
        let table = automaton.to_walnut(self.chapter.numeration);
        self.guesses += &format!(
            "\n{}def {stem}Guess : Table := table% \"\n{table}\"\n",
            run.option()
        );
    }

    /// The test of a guess for a function of numbers, which is the set of `formula`.
    fn arithmetic(&mut self, stem: &str, variables: &[Variable], formula: &Formula) -> Result<Run> {
        let (run, logic) = (
            self.test(&format!("{stem}_iff"), &[], ARITHMETIC_MOVES)?,
            self.chapter.logic(self.control),
        );
        self.guess(
            stem,
            &Decider::new(&logic, &self.chapter.lemmas).set_of(variables, formula)?,
            &run,
        );
        Ok(run)
    }

    /// Adds a declaration. Within it `ν` stands for the numeration, and `{…}` for parts of `run`.
    fn say(&mut self, declaration: &str, run: &Run) {
        let runs = declaration.contains("{tactic}") || declaration.contains("tabulate");
        let code = (declaration
            .replace('ν', self.digits)
            .replace("{tactic}", &run.tactic))
        .replace("{list}", &run.list);
        let option = if runs { run.option() } else { "" };
        self.lemmas += &format!("\n{option}{}\n", joined(code.lines().map(wrapped), "\n"));
    }

    /// Declares the formula of `piece`, for a `meaning` in `x 0`, `x 1`, ….
    fn formula(&mut self, piece: Piece, meaning: &str, body: &str, run: Run) -> BTreeSet<String> {
        let name = piece.name().unwrap_or_default();
        self.say(
            &format!("def {name} : Formula ν fun x => {meaning} :=\n  {body}"),
            &run,
        );
        run.compiled
    }
}
