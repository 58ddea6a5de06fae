//! A user's claim, tried at every point of a range.

mod catalogue;
mod export;
mod exported;
mod file;
mod known;
mod proof;
mod sequence;
mod survey;
#[cfg(test)]
mod tests;
mod trial;

use std::ops::{ControlFlow, RangeInclusive};
use std::str::FromStr;
use std::time::{Duration, Instant};

pub use catalogue::{Catalogue, check_known, known_claims};
pub use export::Export;
pub use known::KnownClaim;
pub use proof::Proof;
pub use survey::CatalogueReport;
pub use trial::Refutation;

use super::domain::{self, Domain};
use super::findings::{Counterexample, Coverage, Finding, Report, Subject};
use crate::expr::{BLOCK, Evaluator, Expression, Program, Scope, Vocabulary};
use crate::formula::{Ending, Point, Progress, Snag, Space, Stretch, Walk, read};
use crate::game::Game;
use crate::oracle::{Purpose, Tables};
use crate::report::export::{Column, Gatherer};
use crate::support::text::{Grouped, counted, listed};
use crate::{Control, Error, Natural, Result};

/// A statement about the pile `n`, and the limit `q` if it mentions it; or about variables of its own.
///
/// ```
/// use fibnim::check::Claim;
/// use fibnim::{Control, game::Game};
///
/// let claim: Claim = "is_fib(n - z(n, 1))".parse()?;
/// let report = claim.check(&Game::default(), 1..=100, &Control::default())?;
/// assert_eq!(report.counterexample().map(|found| found.remaining()), Some(12));
/// # Ok::<(), fibnim::Error>(())
/// ```
#[derive(Debug)]
pub struct Claim {
    expression: Expression,
    program: Program,
}

impl FromStr for Claim {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_with(text, &Vocabulary::default())
    }
}

/// What one job found.
struct Tried {
    failures: Vec<Point>,
    premises_held: Vec<bool>,
}

impl Claim {
    /// A claim that may use the definitions and variables of `vocabulary`.
    ///
    /// ```
    /// use fibnim::{Control, check::Claim, expr::Vocabulary, game::Game};
    ///
    /// let vocabulary = Vocabulary::default().with_variables("a, b")?;
    /// let claim = Claim::parse_with("shared_wins(a, b, inf) <=> a > b", &vocabulary)?;
    /// let report = claim.check(&Game::default(), 0..=20, &Control::default())?;
    /// assert_eq!(report.counterexample().unwrap().values(), [0.into(), 1.into()]);
    /// # Ok::<(), fibnim::Error>(())
    /// ```
    pub fn parse_with(text: &str, vocabulary: &Vocabulary) -> Result<Self> {
        let expression = Expression::parse_with(text, Scope::Claim, vocabulary)?;
        let program = Program::new(&expression);
        Ok(Self {
            expression,
            program,
        })
    }

    /// The claim as it was written.
    pub fn text(&self) -> &str {
        &self.program.text
    }

    /// Whether it mentions the limit `q`, and so is tried on every state and not on every pile.
    pub fn is_about_states(&self) -> bool {
        self.space() == Space::States
    }

    fn space(&self) -> Space {
        Space::of(&self.program.vocabulary, self.program.mentions_limit)
    }

    /// The range of a check, with the usual end in the place of one that is not given. That is from
    /// 1 to 1,000 for piles. Variables of its own start at 0, and make about a million points at most.
    pub fn range(&self, from: Option<u64>, to: Option<u64>) -> RangeInclusive<u64> {
        let last = match self.space().dimensions() {
            ..=2 => 1000,
            3 => 100,
            4 => 30,
            5 => 15,
            6 => 9,
            7 => 6,
            _ => 4,
        };
        from.unwrap_or(self.space().first())..=to.unwrap_or(last)
    }

    /// Those of a table of its counterexamples.
    #[doc(hidden)]
    pub fn headings(&self) -> Vec<&str> {
        match self.space() {
            Space::Piles => vec!["remaining"],
            space => space.keys(&self.program.vocabulary),
        }
    }

    /// Whether [`Self::prove`] can express it in `game`. That says nothing of the verdict.
    pub fn is_provable(&self, game: &Game) -> bool {
        self.is_provable_within(game, &Control::default())
    }

    fn is_provable_within(&self, game: &Game, control: &Control) -> bool {
        read(&self.expression, game, control).is_ok()
    }

    /// Tries the claim on `piles`, on the current rayon pool, until its first counterexample. Each
    /// variable of its own runs over that range.
    ///
    /// A state in which the claim has no value, as after a division by zero, is an error.
    pub fn check(
        &self,
        game: &Game,
        piles: RangeInclusive<u64>,
        control: &Control,
    ) -> Result<Report> {
        self.run(game, piles, None, control)
    }

    /// The same, but it goes on past a failure, and shows each counterexample to `each`, in order,
    /// until that breaks. Only the first, in the report, comes with evidence. The report counts all
    /// that was tried, and its notes give the number of counterexamples.
    pub fn check_all(
        &self,
        game: &Game,
        piles: RangeInclusive<u64>,
        control: &Control,
        mut each: impl FnMut(&Counterexample) -> ControlFlow<()>,
    ) -> Result<Report> {
        self.run(game, piles, Some(&mut each), control)
    }

    /// [`Self::check_all`] with the counterexamples as columns, for the Python package.
    #[doc(hidden)]
    pub fn gather_counterexamples(
        &self,
        game: &Game,
        piles: RangeInclusive<u64>,
        control: &Control,
    ) -> Result<(Report, Vec<Column>)> {
        let (mut gatherer, mut gathered) =
            (Gatherer::new(self.headings().into_iter(), control), Ok(()));
        let report = self.check_all(game, piles, control, |found| {
            gathered = gatherer.wholes(found.values().iter().filter_map(Natural::to_u64));
            match gathered {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }
        })?;
        gathered.map(|()| (report, gatherer.columns))
    }

    fn run(
        &self,
        game: &Game,
        piles: RangeInclusive<u64>,
        mut each: Listener,
        control: &Control,
    ) -> Result<Report> {
        let started = Instant::now();
        let walk = Walk::new(piles, self.space(), Ending::UnlessRefuted)?;
        let mut tables = Tables::serving(&[&self.program], Purpose::Claim, game, control)?;
        let mut premises_held = vec![false; self.program.premises.len()];
        let (mut smallest, mut failures, mut end) = (None, 0u64, None);
        let keep_going = each.is_some();
        let job = |tables: &Tables, stretch| self.job(tables, stretch, keep_going);
        walk.run("checking", 32, &mut tables, job, |_, tried| {
            std::iter::zip(&mut premises_held, tried.premises_held)
                .for_each(|(ever, now)| *ever |= now);
            for point in tried.failures {
                failures += 1;
                smallest.get_or_insert(point);
                if each
                    .as_mut()
                    .is_none_or(|each| each(&self.counterexample(walk, point)).is_break())
                {
                    end = Some(point);
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;

        let smallest = smallest
            .map(|point| self.explained(&mut tables, walk, point))
            .transpose()?;
        let mut finding = Finding::new(coverage(walk, end), smallest);
        let (is_whole, is_free) = (end.is_none(), walk.space.is_free());
        let last = end
            .filter(|_| keep_going && !is_free)
            .map_or(walk.last, |it| it.pile);
        let range = format!("{} to {}", Grouped(walk.first), Grouped(last));
        if keep_going && failures > 0 {
            let found = counted(failures, "counterexample");
            finding.notes.push(match end {
                None if is_free => format!("The range has {found}."),
                None => format!("The piles {range} have {found}."),
                Some(end) if is_free => format!(
                    "It was stopped at {}, after {found}.",
                    walk.instance(end, &self.program)
                ),
                Some(_) => format!("It was stopped within its last pile, after {found}."),
            });
        }
        let premises = self.program.premises.iter().zip(premises_held);
        for (premise, _) in premises.filter(|(_, held)| is_whole && !held) {
            finding.notes.push(format!(
                "The left side of an implication, `{}`, never held where it was reached, so its right side was never tested.",
                premise.of(self.text())
            ));
        }
        let domain = self.domain(walk.first.into(), Some(last));
        let cautions = domain::cautions(&self.expression, &domain, game, control);
        finding.notes.extend(cautions);
        let sources = Some(tables.sources()).filter(|all| !all.is_empty());
        let (claim, sources) = (self.text(), sources.unwrap_or("arithmetic alone".into()));
        let (preamble, tried) = (domain.vocabulary.preamble().to_string(), domain.in_words());
        let (covered, all) = match domain.vocabulary.variables() {
            Some(names) => (format!("with {} from", listed(names)), "values"),
            None => ("from pile".into(), "piles"),
        };
        let provable = self.is_provable_within(game, control);
        let advice = match provable {
            true => format!(" `prove` can take this claim for all {all}."),
            false => String::new(),
        };
        Ok(Report {
            heading: format!(
                "{preamble}Claim: {claim}\nTried on {tried} ({game})\nDomain: {domain}\nUsing {sources}"
            ),
            conclusion: format!(
                "There is no counterexample {covered} {range}. Larger {all} were not checked.{advice}"
            ),
            elapsed: started.elapsed(),
            ..self.report(game, domain, provable, finding)
        })
    }

    fn domain(&self, first: Natural, last: Option<u64>) -> Domain {
        Domain {
            space: self.space(),
            vocabulary: self.program.vocabulary.clone(),
            // Pile 0 has no state.
            first: first.max(u64::from(self.is_about_states()).into()),
            last,
        }
    }

    /// A report that is yet to be put into words.
    fn report(&self, game: &Game, domain: Domain, provable: bool, finding: Finding) -> Report {
        Report {
            finding,
            game: game.clone(),
            subject: Some(Subject::Claim {
                claim: self.text().to_owned(),
                vocabulary: domain.vocabulary.clone(),
                provable,
                domain,
            }),
            stages: Vec::new(),
            elapsed: Duration::ZERO,
            heading: String::new(),
            conclusion: String::new(),
        }
    }

    fn job(&self, tables: &Tables, stretch: Stretch, keep_going: bool) -> Progress<'_, Tried> {
        let (program, walk) = (&self.program, stretch.walk);
        // A block runs along the second variable, which is then the last.
        let has_blocks = walk.space.dimensions() == 2;
        let mut evaluator = Evaluator::new(program, tables);
        let (mut failures, mut snag) = (Vec::new(), None);
        'piles: for (pile, limits) in stretch.piles() {
            evaluator.set_main(pile);
            let mut next = limits.start;
            while next < limits.end {
                let (first, count) = (next, BLOCK.min(limits.end - next));
                next += count;
                if has_blocks && count > 1 && evaluator.holds_throughout(first, count) {
                    continue;
                }
                for limit in first..next {
                    let point = Point { pile, limit };
                    let second = walk.enter(point, &mut evaluator);
                    match evaluator.holds(second) {
                        Ok(true) => continue,
                        Ok(false) => failures.push(point),
                        Err(fault) => {
                            snag = Some(Snag {
                                point,
                                program,
                                fault,
                            })
                        }
                    }
                    if snag.is_some() || !keep_going {
                        break 'piles;
                    }
                }
            }
        }
        let premises_held = evaluator.premises_held().to_vec();
        let found = Tried {
            failures,
            premises_held,
        };
        Progress { found, snag }
    }

    fn counterexample(&self, walk: Walk, point: Point) -> Counterexample {
        if walk.space.is_free() {
            return Counterexample::of(walk.instance(point, &self.program), Vec::new());
        }
        Counterexample {
            remaining: point.pile,
            max_take: self.is_about_states().then_some(point.limit),
            evidence: Vec::new(),
            exact: None,
        }
    }

    fn explained(&self, tables: &mut Tables, walk: Walk, point: Point) -> Result<Counterexample> {
        let instance = walk.instance(point, &self.program);
        let explain =
            |tables: &Tables| Evaluator::new(&self.program, tables).explain(&instance.values);
        let evidence = tables.settle(&self.program, "", explain)?.lines;
        Ok(Counterexample::of(instance, evidence))
    }
}

/// What lies before `end`, or all of `walk`. Piles count only if whole, and alone they have no states.
fn coverage(walk: Walk, end: Option<Point>) -> Coverage {
    let next = end.map_or(walk.last + 1, |it| it.pile);
    match walk.space {
        Space::Piles => Coverage {
            piles: next - walk.first,
            ..Coverage::default()
        },
        Space::States => {
            let coverage = Coverage::between(walk.first - 1, next - 1);
            coverage.visiting(coverage.states_covered)
        }
        Space::Free(_) => Coverage {
            points: Some(end.map_or(walk.points(), |it| walk.points_before(it))),
            ..Coverage::default()
        },
    }
}

/// Who hears of every counterexample, if anyone wants more than the first.
type Listener<'a> = Option<&'a mut dyn FnMut(&Counterexample) -> ControlFlow<()>>;
