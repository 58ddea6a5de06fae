//! The tables and lemmas in hand. Each is made only if the plan chooses it,
//! and only as far as needed.

use std::sync::atomic::AtomicBool;

use super::distant::Distant;
use super::plan::{Allowance, Fallback, Plan, Purpose};
use super::question::{Kind, Table, Wanted, Ways, look_up};
use super::remembering::MemoryTables;
use super::shared::SharedTables;
use crate::expr::{
    Cause, Evaluator, Expression, Fault, Number, Oracle, Program, Query, Question, Value,
};
use crate::game::Game;
use crate::prove::{Effort, Evaluate, Lacking, Lemma, Lemmas, Provable, read_claim};
use crate::search::GrundyValue;
use crate::search::blocks::Stopped;
use crate::support::growth::Growing;
use crate::support::text::{Grouped, excerpt};
use crate::theory::BigState;
use crate::{Control, Error, Result};

pub(crate) struct Tables<'a> {
    pub game: &'a Game,
    pub control: &'a Control,
    pub(super) plan: Plan,
    pub(super) tables: [Growing<Table>; Kind::COUNT],
    wanted: Wanted,
    pub(super) shared: SharedTables,
    /// In a game with memory, these stand in for all the others.
    pub(super) remembered: Option<MemoryTables<'a>>,
    pub(super) distant: Distant,
    pub(super) lemmas: Lemmas,
    /// For each [`Method`], whether it has answered in the place of search.
    pub(super) has_answered: [AtomicBool; 4],
}

/// What `solve` adds to its answer.
#[derive(Clone, Debug)]
pub(crate) struct Aside {
    pub value: Number,
    pub method: String,
}

impl<'a> Tables<'a> {
    /// The tables that `programs` may ask, all empty. One that the game has not is refused now.
    pub fn serving(
        programs: &[&Program],
        purpose: Purpose,
        game: &'a Game,
        control: &'a Control,
    ) -> Result<Self> {
        let mut lemmas = Lemmas::new(game, Effort::Remember);
        if purpose == Purpose::Aside && !lemmas.is_familiar() {
            lemmas.forgo("only `eval` looks for its lemma in this game");
        }
        let leaves_diagonal = |it: &&Program| {
            it.needs_every_grundy_value
                || it.needs_opening_grundy_value && game.own_opening().is_some()
        };
        let mut tables = Self {
            game,
            control,
            plan: Plan::new(purpose, &lemmas, control)?,
            tables: std::array::from_fn(|_| Growing::up_to(u64::MAX)),
            wanted: match programs.iter().find(|it| leaves_diagonal(it)) {
                Some(it) if it.mentions_limit => Wanted::Every,
                None if !programs.is_empty() => Wanted::Diagonal,
                _ => Wanted::Any,
            },
            shared: SharedTables::default(),
            remembered: game.has_memory().then(|| MemoryTables::new(game, control)),
            distant: Distant::default(),
            lemmas,
            has_answered: Default::default(),
        };
        if !game.rule().is_linear() {
            // Twice as many openings may lie very much further.
            tables.tables[Kind::Openings as usize] = Growing::up_to(0);
        }
        let asked = programs.iter().flat_map(|it| &it.questions).copied();
        let ways = asked.clone().map(Ways::of);
        tables.plan.dearest = ways.max_by(|a, b| a.searching.total_cmp(&b.searching));
        for question in asked {
            match (&mut tables.remembered, Ways::of(question).table) {
                (Some(remembered), Kind::Shared) => _ = remembered.measure_of(question)?,
                (Some(remembered), _) => _ = remembered.table(question)?,
                (None, Kind::Shared) => {}
                (None, kind) => tables.extend(kind, 0)?,
            }
        }
        Ok(tables)
    }

    /// Refuses a search of a game with memory that takes more than `steps`.
    pub fn limit_steps(&mut self, steps: u64) {
        self.remembered
            .iter_mut()
            .for_each(|it| it.most_steps = Some(steps));
    }

    /// The remoteness or the Grundy value of `state`, or why it is left out.
    pub fn aside(
        question: Question,
        state: &BigState,
        game: &Game,
        control: &Control,
    ) -> Result<Result<Aside, String>> {
        let mut tables = Tables::serving(&[], Purpose::Aside, game, control)?;
        let query = Query {
            question,
            pile: state.remaining().clone(),
            second: state.max_take().clone(),
            enough: GrundyValue::MAX,
        };
        loop {
            let small = state.to_state();
            let known = small.and_then(|it| tables.answer(question, it.remaining(), it.max_take()));
            let lacked = match known.map_or_else(|| tables.answer_beyond(&query), Ok) {
                Ok(value) => {
                    return Ok(Ok(Aside {
                        value,
                        method: tables.method(),
                    }));
                }
                Err(Cause::Invalid(why) | Cause::TooLong(why) | Cause::PileTooLarge(why)) => {
                    return Ok(Err(why));
                }
                Err(Cause::Interrupted) => return Err(Error::Interrupted),
                Err(lacked) => lacked,
            };
            match tables.supply(&lacked).expect("it lacks a table or a lemma") {
                Err(Error::Limit(why)) => return Ok(Err(why)),
                supplied => supplied?,
            }
        }
    }

    pub(super) fn table(&self, kind: Kind) -> Option<&Table> {
        self.tables[kind as usize].get()
    }

    fn extend(&mut self, kind: Kind, to: u64) -> Result<()> {
        let solve = |to| Table::solve(kind, to, self.wanted, self.game, self.control);
        self.tables[kind as usize].reaching(to, solve).map(drop)
    }

    /// Solves each table of `programs` once, for those of `count` piles that search answers quickly.
    pub fn prepare<I: Iterator<Item = u64>>(
        &mut self,
        programs: &[&Program],
        count: u64,
        largest: u64,
        piles: impl Fn() -> I,
    ) -> Result<()> {
        self.plan.expect(count);
        for &question in programs.iter().flat_map(|program| &program.questions) {
            let (kind, is_near) = (Ways::of(question).table, |&pile: &u64| {
                !self.is_slow(question, pile)
            });
            if kind == Kind::Openings || kind == Kind::Shared || self.remembered.is_some() {
                continue;
            }
            let last = Some(largest)
                .filter(is_near)
                .or_else(|| piles().filter(is_near).max());
            match self.extend(kind, last.unwrap_or(0)) {
                // The first row that lacks the table will say so.
                Err(Error::Limit(_)) => {}
                extended => extended?,
            }
        }
        Ok(())
    }

    /// Whether search to `pile` would take seconds, and longer than the values that are tried.
    pub fn is_slow(&self, question: Question, pile: u64) -> bool {
        self.plan.is_slow(question, pile)
    }

    /// Runs `evaluate` until the tables reach all that it asks. A fault is one of `program` at `place`.
    pub fn settle<T>(
        &mut self,
        program: &Program,
        place: &str,
        mut evaluate: impl FnMut(&Self) -> Result<T, Fault>,
    ) -> Result<T> {
        loop {
            match evaluate(self) {
                Ok(value) => return Ok(value),
                Err(fault) => self.recover(program, &fault, place)?,
            }
        }
    }

    pub(super) fn evaluate(&self, program: &Program, values: &[Number]) -> Result<Value, Fault> {
        Evaluator::new(program, self).value_in(values)
    }

    /// What `read` makes of `claim`, with these tables for its constants. The inner error is its refusal.
    pub fn with_constants<T>(
        &mut self,
        claim: &Expression,
        mut read: impl FnMut(&Lemmas, Evaluate) -> Result<T, Fault>,
    ) -> Result<Result<T, Fault>> {
        self.settle(&Program::new(claim), "", |tables| {
            match read(&tables.lemmas, &|it, at| tables.evaluate(it, at)) {
                Err(fault) if !matches!(fault.cause(), Cause::Invalid(_)) => Err(fault),
                read => Ok(read),
            }
        })
    }

    /// `claim` as automata can take it. The inner error says why they cannot.
    pub fn read(&mut self, claim: &Expression) -> Result<Result<Provable, Fault>> {
        self.with_constants(claim, |lemmas, evaluate| {
            read_claim(claim, lemmas, evaluate)
        })
    }

    /// Adds the table or lemma that `fault` lacked. Any other fault is an error of `program` at `place`.
    pub fn recover(&mut self, program: &Program, fault: &Fault, place: &str) -> Result<()> {
        match self.supply(fault.cause()) {
            None => Err(fault.explain(&program.text, place)),
            Some(Err(Error::Limit(why))) => {
                let at = if place.is_empty() {
                    "".into()
                } else {
                    format!("at {place}, ")
                };
                let text = excerpt(&program.text);
                Err(Error::Limit(format!("{at}`{text}` asks too much: {why}")))
            }
            Some(supplied) => supplied,
        }
    }

    /// By blocks, or where those cost too much, by whatever the plan puts next.
    fn search_distant(&mut self, query: &Query) -> Result<()> {
        let (game, control) = (self.game, self.control);
        let approach = self.plan.approach(query, Some(&self.distant.streamed()));
        let Some(stopped) = self
            .distant
            .solve_blocks(query, approach.allowance, game, control)?
        else {
            return Ok(());
        };
        match approach.otherwise {
            Some(Fallback::Stream(piles)) => self.distant.stream(piles, game, control),
            Some(Fallback::Table(pile)) => {
                (self.supply(&Cause::Unsolved(query.question, pile))).expect("it lacks a table")
            }
            None if self.plan.blocks_give_way(query, stopped.value) => Ok(()),
            None => Err(self.out_of_reach(query, approach.allowance, stopped)),
        }
    }

    /// Why nothing answers `query`, once blocks have `stopped`.
    fn out_of_reach(&self, query: &Query, allowance: Allowance, stopped: Stopped) -> Error {
        // Only what `solve` adds unasked gets a share with nothing to follow it.
        let error = if let Allowance::AtMost(_) = allowance {
            let shown = match stopped.value {
                0 => "blocks would take long".into(),
                value => format!("a moment of blocks shows only that it is at least {value}"),
            };
            let reach = Grouped(self.plan.aside_reach);
            Error::Limit(format!(
                "search adds it only up to pile {reach} under this rule, and {shown}"
            ))
        } else {
            allowance.refusal(stopped)
        };
        let was_tried = self.plan.is_familiar && self.plan.prefers_lemma(query);
        let highest = self.plan.last_value_to_try(f64::INFINITY);
        match was_tried.then(|| look_up(query, &self.lemmas, highest)) {
            Some(Err(Lacking::Lemma(why))) => {
                error.reword_limit(|first| format!("{first}; and {why}"))
            }
            _ => error,
        }
    }

    /// `None` if nothing is lacking.
    fn supply(&mut self, lacked: &Cause) -> Option<Result<()>> {
        let (question, size, solved) = match *lacked {
            Cause::Unsolved(question, pile) => {
                (question, pile, self.extend(Ways::of(question).table, pile))
            }
            Cause::UnsolvedState(question, state) => {
                let table = self.remembered.as_mut()?.table(question);
                let solved = table.and_then(|it| it.extend(state, self.control));
                (question, state.pile, solved)
            }
            Cause::UnsolvedPiles(ref piles) => {
                let size = self.shared.size_with(piles);
                (
                    Question::SharedLeastTake,
                    size,
                    self.shared.extend(piles, self.game, self.control),
                )
            }
            Cause::Distant(ref query) => return Some(self.search_distant(query)),
            Cause::Unpredicted(pile) => return Some(self.extend(Kind::Predictions, pile)),
            Cause::Unproved(question, value) => {
                let lemma = match Ways::of(question).lemma? {
                    Lemma::Grundy(_) => Lemma::Grundy(value),
                    lemma => lemma,
                };
                return Some(match self.lemmas.prove(lemma, self.control) {
                    Err(Error::Limit(_) | Error::Inapplicable(_))
                        if !self.plan.too_large.contains(&lemma) =>
                    {
                        self.plan.too_large.push(lemma);
                        Ok(())
                    }
                    proved => proved,
                });
            }
            _ => return None,
        };
        Some(match solved {
            Err(Error::Limit(_)) if self.plan.gives_way(question, size) => Ok(()),
            solved => solved,
        })
    }
}
