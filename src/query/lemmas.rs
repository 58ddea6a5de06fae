//! Proving the lemmas about a game, for their own sake.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use serde::{Serialize, Serializer};

use crate::automata::Numeration;
use crate::game::Game;
use crate::prove::{Effort, Lemma, Lemmas, ProvedLemma, lemma_files};
use crate::search::GrundyValue;
use crate::support::staged::replace_file;
use crate::support::text::Grouped;
use crate::{Control, Error, Result};

/// The last value that is learned within a minute.
const QUICK_TO_LEARN: GrundyValue = 8;
/// The same in a game whose lemmas may not exist.
const QUICK_TO_SEEK: GrundyValue = 4;
/// Under 2k each value takes three times the states of the last, so memory ends it long before this.
const HIGHEST_TO_LEARN: GrundyValue = 30;

/// The task of proving every lemma about a game from the rules of play.
///
/// ```
/// use fibnim::{Control, game::Game, query::ProveLemmas};
///
/// let report = ProveLemmas::new(Game::default()).grundy_to(3).run(&Control::default())?;
/// assert_eq!(report.lemmas().last().map(|lemma| lemma.states()), Some(18));
/// # Ok::<(), fibnim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ProveLemmas {
    game: Game,
    learns: bool,
    grundy_to: Option<GrundyValue>,
    walnut: Option<PathBuf>,
}

/// Lemmas that have been proved. It prints as a table, and serialises as the command's JSON.
#[derive(Clone, Debug, Serialize)]
pub struct LemmaReport {
    lemmas: Vec<ProvedLemma>,
    /// Why each of the others was not found.
    notes: Vec<String>,
    #[serde(serialize_with = "by_name")]
    numeration: Numeration,
    #[serde(flatten)]
    game: Game,
    #[serde(skip)]
    walnut: Option<PathBuf>,
}

fn by_name<S: Serializer>(numeration: &Numeration, serializer: S) -> Result<S::Ok, S::Error> {
    numeration.name().serialize(serializer)
}

impl ProveLemmas {
    /// Those that ship with the program are taken as guesses, and any others are learned.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            learns: false,
            grundy_to: None,
            walnut: None,
        }
    }

    /// Finds every lemma afresh from search.
    pub fn learn(mut self, learns: bool) -> Self {
        self.learns = learns;
        self
    }

    /// The last Grundy value. By default it is 9, or 8 if they are all found afresh. Under a rule
    /// other than 2k, k and 3k/2 it is 4.
    pub fn grundy_to(mut self, value: impl Into<Option<GrundyValue>>) -> Self {
        self.grundy_to = value.into();
        self
    }

    /// Also writes the automata and their inductions into `folder`, for Walnut to check.
    pub fn walnut(mut self, folder: impl Into<Option<PathBuf>>) -> Self {
        self.walnut = folder.into();
        self
    }

    /// Proves them. If who wins has a lemma, the report names any other that was not found.
    pub fn run(&self, control: &Control) -> Result<LemmaReport> {
        let mut lemmas = Lemmas::new(
            &self.game,
            if self.learns {
                Effort::Learn
            } else {
                Effort::Prove
            },
        );
        let last_value = self.last_value(&lemmas, control)?;
        lemmas.prove(Lemma::Wins, control)?;
        // Made now, so that a folder that cannot be written costs no wait.
        self.walnut.as_deref().map_or(Ok(()), make_walnut_folders)?;
        let others = [
            (!self.game.has_memory()).then_some(Lemma::LeastTake),
            Some(Lemma::Remoteness),
            lemmas.knows_two_piles().ok().map(|()| Lemma::TwoPiles),
            last_value.map(Lemma::Grundy),
        ];
        let mut notes = Vec::new();
        for lemma in others.into_iter().flatten() {
            match lemmas.prove(lemma, control) {
                Err(Error::Limit(why)) if !lemmas.is_familiar() => notes.push(why),
                proved => proved?,
            }
        }
        if let Some(folder) = &self.walnut {
            for file in lemma_files(&lemmas)? {
                replace_file(&folder.join(file.path), file.text.as_bytes())?;
            }
        }
        Ok(LemmaReport {
            lemmas: ProvedLemma::all_of(&lemmas),
            notes,
            numeration: lemmas.numeration(),
            game: self.game.clone(),
            walnut: self.walnut.clone(),
        })
    }

    fn last_value(&self, lemmas: &Lemmas, control: &Control) -> Result<Option<GrundyValue>> {
        match (self.grundy_to, lemmas.highest_value()) {
            (None, Ok(_)) if !lemmas.is_familiar() => Ok(Some(QUICK_TO_SEEK)),
            (None, Ok(_)) if self.learns => Ok(Some(QUICK_TO_LEARN)),
            (None, highest) => Ok(highest.is_ok().then_some(Lemmas::QUICK_VALUE)),
            (Some(_), Err(why)) => Err(Error::Inapplicable(why)),
            (Some(last), _) if last > HIGHEST_TO_LEARN => Err(Error::Limit(format!(
                "no Grundy value above {HIGHEST_TO_LEARN} is tried"
            ))),
            (Some(last), Ok(highest)) if last > highest && !self.learns => {
                let learn = control.setting("learn");
                Err(Error::Limit(format!(
                    "Grundy values are classified up to {highest}; to look for more, which can take hours, set {learn}"
                )))
            }
            (last, _) => Ok(last),
        }
    }
}

fn make_walnut_folders(root: &Path) -> Result<()> {
    let folders = ["Automata Library", "Command Files"].map(|name| root.join(name));
    folders
        .iter()
        .try_for_each(|folder| fs::create_dir_all(folder).map_err(|why| Error::io(folder, why)))
}

impl LemmaReport {
    /// In the order of their proofs.
    pub fn lemmas(&self) -> &[ProvedLemma] {
        &self.lemmas
    }
}

impl fmt::Display for LemmaReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "Lemmas for {}\nNumeration: {}\n",
            self.game, self.numeration
        )?;
        writeln!(
            f,
            "{:<10} {:>7} {:>16} {:>8}  guess",
            "lemma", "states", "largest on way", "seconds"
        )?;
        for lemma in &self.lemmas {
            let (name, seconds) = (&lemma.name, lemma.seconds);
            let [states, largest] = [lemma.states, lemma.largest].map(|it| Grouped(it).to_string());
            let origin = if lemma.learned { "learned" } else { "shipped" };
            writeln!(
                f,
                "{name:<10} {states:>7} {largest:>16} {seconds:>8.3}  {origin}"
            )?;
        }
        let subject = match (self.lemmas.len(), self.notes.is_empty()) {
            (1, _) => "This lemma is".into(),
            (count, true) => format!("All {count} lemmas are"),
            (count, false) => format!("These {count} lemmas are"),
        };
        write!(
            f,
            "\n{subject} proved for every pile, by induction from the rules of play."
        )?;
        (self.notes.iter()).try_for_each(|note| write!(f, "\nNote: {note}."))?;
        self.walnut.iter().try_for_each(|folder| {
            write!(
                f,
                "\nWrote them and their inductions for Walnut to {}.",
                folder.display()
            )
        })
    }
}
