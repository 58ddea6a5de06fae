//! Where search meets theory, a policy, a claim or another program's answers.
//!
//! ```
//! use fibnim::check::{Verdict, Verify};
//! use fibnim::{Control, game::Game};
//!
//! let report = Verify::new(Game::default()).to(300).run(&Control::default())?;
//! assert_eq!(report.verdict(), Verdict::Holds);
//! assert_eq!(report.coverage().states_covered(), 45_150);
//! # Ok::<(), fibnim::Error>(())
//! ```

mod answers;
#[cfg(feature = "cli")]
mod bench;
mod claims;
mod conformance;
mod domain;
mod findings;
mod policy_check;
mod runs;
mod segments;
mod verify;

pub use answers::{Answers, Judgement, WrongRow, judge_answers};
#[cfg(feature = "cli")]
pub use bench::{Bench, Standings};
pub use claims::{
    Catalogue, CatalogueReport, Claim, Export, KnownClaim, Proof, Refutation, check_known,
    known_claims,
};
pub use conformance::{Timing, conform, time_solvers};
pub use findings::{Counterexample, Coverage, Report, Stage, Verdict};
pub use runs::{Merge, Shard};
pub use verify::Verify;
