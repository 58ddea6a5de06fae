//! A claim as a plain first-order formula over 0, 1, 2, …, for other provers to check.
//!
//! It is made from the typed tree, and shares nothing with the reading and the translation whose
//! verdict it is meant to confirm. Negatives, fractions, `inf` and undefined values are all spelled out.

mod cases;
mod deciding;
mod facts;
mod formula;
mod linear;
mod rendering;
mod symbols;

pub(crate) use deciding::Decider;
pub(super) use formula::{
    Counting, Cut, Definition, Formula, Function, Quantifier, Relation, Shared, Term, Variable,
};
pub(super) use rendering::PlainGame;
pub(crate) use rendering::{Definitions, PlainClaim, Prover, Setting};
pub(super) use symbols::{Symbol, Symbols};
