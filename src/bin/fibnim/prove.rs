//! `fibnim prove`.

use std::path::PathBuf;

use fibnim::arguments::{first_value, parse_pile};
use fibnim::check::{Claim, Export};
use fibnim::{Control, Natural, Result};

use crate::options::{CatalogueOptions, ForOption, FormatOption, OpenedGameOptions, PROVABLE};
use crate::output::{Output, Status, status};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = PROVABLE)]
#[command(group = clap::ArgGroup::new("subject").required(true))]
pub struct Args {
    /// A statement about the pile n and the limit q, such as 'wins(n, q) <=> q >= z(n, 1)'
    #[arg(group = "subject", allow_hyphen_values = true)]
    claim: Option<String>,
    #[command(flatten)]
    catalogue: CatalogueOptions,
    /// The first pile; there is no last one [default: 1; with --for, 0]
    #[arg(long, value_name = "A", value_parser = parse_pile)]
    from: Option<Natural>,
    /// Also write the proof into this folder, as a project for Lean to check
    #[arg(long, value_name = "DIR")]
    lean: Option<PathBuf>,
    /// Also write the proof into this folder, as automata and commands for Walnut to check
    #[arg(long, value_name = "DIR")]
    walnut: Option<PathBuf>,
    #[command(flatten)]
    variables: ForOption,
    #[command(flatten)]
    game: OpenedGameOptions,
    #[command(flatten)]
    format: FormatOption,
}

impl Args {
    pub fn run(self, control: &Control, out: &Output) -> Result<Status> {
        let export = Export::default().lean(self.lean).walnut(self.walnut);
        let Some(claim) = &self.claim else {
            let report = self
                .catalogue
                .catalogue()?
                .prove_and_export(self.from, &export, control)?;
            return status(report.verdict(), self.format.print(out, &report));
        };
        let game = self.game.game()?;
        let vocabulary = self.variables.added_to(self.game.vocabulary()?)?;
        let from = self.from.unwrap_or(first_value(&vocabulary).into());
        let proof = Claim::parse_with(claim, &vocabulary)?
            .prove_and_export(&game, &from, &export, control)?;
        status(proof.verdict(), self.format.print(out, &proof))
    }
}
