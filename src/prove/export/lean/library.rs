//! The checker of `lean/`, which ships in the program so that each export can carry it.

use crate::support::folder::NewFile;

/// Each of its files, by its path within `lean/`. The build script lists them.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/checker.rs"));
const TOOLCHAIN: &str = include_str!("../../../../lean/lean-toolchain");

/// That of Lean.
pub(super) fn version() -> &'static str {
    TOOLCHAIN.trim().rsplit('v').next().unwrap_or_default()
}

pub(super) fn files() -> impl Iterator<Item = NewFile> {
    let own = FILES
        .iter()
        .map(|(path, text)| NewFile::new(format!("checker/{path}"), *text));
    own.chain([NewFile::new("lean-toolchain", TOOLCHAIN)])
}
