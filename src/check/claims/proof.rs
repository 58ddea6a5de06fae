//! A claim decided for all piles.

use std::fmt;
use std::time::{Duration, Instant};

use serde::{Serialize, Serializer};
use serde_json::json;

use super::Claim;
use super::exported::Exported;
use super::trial::{Flaw, Refutation, Trial};
use crate::automata::Numeration;
use crate::check::Verdict;
use crate::check::domain::{Domain, cautions};
use crate::expr::Span;
use crate::formula::{Reading, Space, explain, read};
use crate::game::Game;
use crate::prove::{Decision, Effort, Lemmas, Provable, ProvedLemma};
use crate::support::json::Text;
use crate::support::text::{counted, joined};
use crate::{Control, Error, Natural, Result};

/// What became of a claim about all piles. It prints as the plain-words report, and serialises as
/// the command's JSON.
#[derive(Clone, Debug)]
pub struct Proof {
    claim: String,
    game: Game,
    pub(super) domain: Domain,
    /// The first points, at which the evaluator found that it holds.
    evaluated: u64,
    has_used_automata: bool,
    /// That of the automata, once their lemmas are found.
    pub(super) numeration: Option<Numeration>,
    verdict: Verdict,
    counterexample: Option<Refutation>,
    is_smallest: bool,
    lemmas: Vec<ProvedLemma>,
    pub(super) lemma_names: String,
    pub(super) notes: Vec<String>,
    elapsed: Duration,
    pub(super) exports: Vec<Exported>,
}

impl Claim {
    /// Decides the claim for every pile from `from` on, or if it mentions `q`, for all their states
    /// 1 ≤ q ≤ n. Variables of its own each run from `from` on. The first few are tried by search, and
    /// automata are built only if that leaves the verdict or the smallest counterexample open.
    ///
    /// The verdict is [`Verdict::Proved`], [`Verdict::Fails`], or [`Verdict::Inconclusive`] if its
    /// automata outgrow the memory, or no lemma is found for the game. A claim that automata cannot express is an error, and so is one
    /// that has no value somewhere before its first counterexample.
    ///
    /// ```
    /// use fibnim::check::{Claim, Verdict};
    /// use fibnim::{Control, game::Game};
    ///
    /// let claim: Claim = "wins(n, q) <=> q >= z(n, 1)".parse()?;
    /// let proof = claim.prove(&Game::default(), &1.into(), &Control::default())?;
    /// assert_eq!(proof.verdict(), Verdict::Proved);
    /// # Ok::<(), fibnim::Error>(())
    /// ```
    pub fn prove(&self, game: &Game, from: &Natural, control: &Control) -> Result<Proof> {
        self.prove_after(Self::try_first_piles, game, from, control)
    }

    /// The tests leave out the `trial`, so that automata must find every counterexample.
    pub(super) fn prove_after(
        &self,
        trial: fn(&Self, &Domain, &Game, &Control) -> Result<Trial>,
        game: &Game,
        from: &Natural,
        control: &Control,
    ) -> Result<Proof> {
        let (started, mut lemmas) = (Instant::now(), Lemmas::new(game, Effort::Remember));
        let Reading { statement, note } = read(&self.expression, game, control)?;
        let mut proof = self.undecided(game, from);
        proof.notes.extend(note);
        let trial = trial(self, &proof.domain, game, control)?;
        proof.evaluated = trial.held;
        proof.has_used_automata =
            (trial.flaw.as_ref()).is_none_or(|it| !it.is_first_of(&proof.domain));
        if proof.has_used_automata {
            self.decide(&statement, &mut lemmas, &mut proof, control)?;
        }
        if let Some(flaw) = trial.flaw {
            proof.take_account_of(flaw)?;
        }
        if proof.verdict == Verdict::Proved {
            let untested =
                self.untested(&statement, &trial.tested, &proof.domain, &lemmas, control);
            proof.notes.extend(untested?);
        }
        proof
            .notes
            .extend(cautions(&self.expression, &proof.domain, game, control));
        Ok(Proof {
            lemmas: ProvedLemma::all_of(&lemmas),
            lemma_names: joined(lemmas.names(), ", "),
            elapsed: started.elapsed(),
            ..proof
        })
    }

    pub(super) fn undecided(&self, game: &Game, from: &Natural) -> Proof {
        Proof {
            claim: self.text().to_owned(),
            game: game.clone(),
            domain: self.domain(from.clone(), None),
            evaluated: 0,
            has_used_automata: false,
            numeration: None,
            verdict: Verdict::Inconclusive,
            counterexample: None,
            is_smallest: true,
            lemmas: Vec::new(),
            lemma_names: String::new(),
            notes: Vec::new(),
            elapsed: Duration::ZERO,
            exports: Vec::new(),
        }
    }

    /// Gives `proof` the verdict of the automata.
    fn decide(
        &self,
        statement: &Provable,
        lemmas: &mut Lemmas,
        proof: &mut Proof,
        control: &Control,
    ) -> Result<()> {
        let game = &proof.game;
        let decided = statement.prepare(lemmas, control).and_then(|logic| {
            proof.numeration = Some(logic.numeration);
            statement.decide(&proof.domain.first, lemmas, &logic)
        });
        proof.verdict = match decided {
            Ok(Decision::Holds) => Verdict::Proved,
            Ok(Decision::Fails(instance)) => {
                // Finding the evidence also checks the automata, as far as plain evaluation reaches.
                let evidence = match explain(&self.program, &instance, game, control) {
                    Ok(Ok(explained)) if !explained.holds => explained.lines,
                    Ok(_) => return Err(instance.disagreement()),
                    Err(Error::Interrupted) => return Err(Error::Interrupted),
                    Err(why) => {
                        proof
                            .notes
                            .push(format!("The evidence is left out: {why}."));
                        Vec::new()
                    }
                };
                proof.counterexample = Some(Refutation { instance, evidence });
                Verdict::Fails
            }
            Ok(Decision::Undefined(instance)) => {
                explain(&self.program, &instance, game, control)??;
                return Err(instance.disagreement());
            }
            Err(Error::Limit(why)) => {
                proof.notes.push(format!("It was given up, since {why}."));
                Verdict::Inconclusive
            }
            Err(error) => return Err(error),
        };
        Ok(())
    }

    /// A note on each implication whose left side never holds. Those that are `tested` did.
    fn untested(
        &self,
        statement: &Provable,
        tested: &[Span],
        domain: &Domain,
        lemmas: &Lemmas,
        control: &Control,
    ) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        for premise in statement
            .premises
            .iter()
            .filter(|it| !tested.contains(&it.span))
        {
            let logic = statement.logic(lemmas, control);
            let finding = match statement.tests(premise, &domain.first, lemmas, &logic) {
                Ok(true) => continue,
                Ok(false) => {
                    "never holds where it is reached, so the claim says nothing of its right side"
                        .into()
                }
                Err(Error::Limit(why)) => {
                    format!("may never hold where it is reached. That was left open, since {why}")
                }
                Err(error) => return Err(error),
            };
            let left = premise.span.of(self.text());
            notes.push(format!(
                "The left side of an implication, `{left}`, {finding}."
            ));
        }
        Ok(notes)
    }
}

impl Proof {
    /// Automata must have found the `flaw` of the trial or a smaller one, unless they gave no verdict.
    fn take_account_of(&mut self, flaw: Flaw) -> Result<()> {
        match &self.counterexample {
            Some(found) if found.values() <= &flaw.instance.values[..] => return Ok(()),
            _ if self.verdict != Verdict::Inconclusive => return Err(flaw.instance.disagreement()),
            _ => {}
        }
        self.is_smallest = !self.has_used_automata;
        if !self.is_smallest {
            self.notes.push(
                "The evaluator found this counterexample, and there may be a smaller one.".into(),
            );
        }
        (self.verdict, self.counterexample) = (Verdict::Fails, Some(flaw.refutation()?));
        Ok(())
    }

    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The smallest counterexample, by pile and then by limit, or by each variable in turn. If
    /// automata outgrew the memory it may not be the smallest, and a note says so.
    pub fn counterexample(&self) -> Option<&Refutation> {
        self.counterexample.as_ref()
    }

    /// The lemmas that the verdict rests on. This process has proved each of them.
    pub fn lemmas(&self) -> &[ProvedLemma] {
        &self.lemmas
    }

    /// What a reader should know besides: why there is no verdict, or that the claim says less than it seems to.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (range, one) = (self.domain.in_words(), self.domain.noun());
        write!(f, "{}", self.domain.vocabulary.preamble())?;
        writeln!(f, "Claim: {}\nAsked of {range} ({})", self.claim, self.game)?;
        writeln!(f, "Domain: {}", self.domain)?;
        match self.lemma_names.as_str() {
            _ if !self.has_used_automata => {
                writeln!(f, "Using the evaluator of `check`, and no automata")
            }
            "" => writeln!(f, "Using automata, and no lemma about the game"),
            names => writeln!(
                f,
                "Using automata, and lemmas proved in this run from the rules of play: {names}"
            ),
        }?;
        (self.numeration.iter()).try_for_each(|it| writeln!(f, "Numeration: {it}"))?;
        match self.evaluated {
            _ if !self.has_used_automata => Ok(()),
            0 => writeln!(
                f,
                "Second opinion: none, since even the first {one} is too much for a quick search"
            ),
            count => writeln!(
                f,
                "Second opinion: the evaluator of `check` finds that it holds for the first {}{}",
                counted(count, one),
                match self.domain.space {
                    Space::Free(2..) => ", in order of their largest value",
                    _ => "",
                }
            ),
        }?;
        writeln!(f, "\nIt took {:.2} s\n", self.elapsed.as_secs_f64())?;
        (self.exports.iter()).try_for_each(|it| writeln!(f, "{it}\n"))?;
        self.notes
            .iter()
            .try_for_each(|note| writeln!(f, "Note: {note}"))?;
        write!(f, "Verdict: {}. ", self.verdict)?;
        match &self.counterexample {
            Some(found) => {
                let which = if self.is_smallest {
                    "The smallest"
                } else {
                    "A"
                };
                write!(f, "{which} counterexample is {found}.")?;
                found
                    .evidence
                    .iter()
                    .try_for_each(|line| write!(f, "\n  {line}"))
            }
            None if self.verdict == Verdict::Proved => {
                write!(f, "It holds for {range}. That is, {}.", self.domain)
            }
            None => write!(
                f,
                "It is neither proved nor refuted; `check` can still try it on a range."
            ),
        }
    }
}

impl Serialize for Proof {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let counterexample = self.counterexample().map(Refutation::to_counterexample);
        let mut object = json!({
            "verdict": self.verdict,
            "counterexample": counterexample,
            "lemmas": self.lemmas,
            "numeration": self.numeration.map(Numeration::name),
            "notes": self.notes,
            "claim": self.claim,
            "from": Text(&self.domain.first),
            "domain": Text(&self.domain),
            "evaluated": Text(self.evaluated),
            "seconds": self.elapsed.as_secs_f64(),
        });
        if !self.exports.is_empty() {
            object["exports"] = json!(self.exports);
        }
        self.game
            .named_in(self.domain.vocabulary.named_in(object))
            .serialize(serializer)
    }
}
