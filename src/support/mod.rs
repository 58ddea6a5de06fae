//! Plumbing that knows no game.

pub(crate) mod digest;
pub(crate) mod escape;
pub(crate) mod folder;
pub(crate) mod growth;
pub(crate) mod input;
pub(crate) mod json;
pub(crate) mod lock;
pub(crate) mod memory;
pub(crate) mod records;
pub(crate) mod staged;
pub(crate) mod text;
pub(crate) mod threads;

/// No other crate can name this, so none can call or override a method that takes it.
pub struct BuiltIn;
