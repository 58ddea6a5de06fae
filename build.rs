//! The build script: it tells the program which compiler and commit made it, and lists the files of
//! the checker in Lean for it to carry.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// Everything that can change a result.
const SOURCES: [&str; 8] = [
    "src",
    "experiments",
    "lean",
    "python/src",
    "python/package",
    "build.rs",
    "Cargo.toml",
    "Cargo.lock",
];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let variable = |name| env::var(name).unwrap_or_default();
    let compiler = output_of(&variable("RUSTC"), &["--version"]).unwrap_or_default();
    println!("cargo::rustc-env=FIBNIM_COMPILER={compiler}");
    println!("cargo::rustc-env=FIBNIM_TARGET={}", variable("TARGET"));
    println!("cargo::rustc-env=FIBNIM_PROFILE={}", variable("PROFILE"));
    let commit = packaged_commit().or_else(commit).unwrap_or_default();
    println!("cargo::rustc-env=FIBNIM_COMMIT={commit}");
    list_checker(Path::new(&variable("OUT_DIR")));
}

/// Writes an array of the path and the text of each file in `lean/`.
fn list_checker(out: &Path) {
    println!("cargo::rerun-if-changed=lean");
    let entries = files_in("lean").into_iter().map(|path| {
        let text = format!(r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/{path}"))"#);
        format!("({:?}, {text}),", &path["lean/".len()..])
    });
    let array = format!("&[{}]", String::from_iter(entries));
    fs::write(out.join("checker.rs"), array).expect("cargo has made the folder");
}

/// In order, and without what `lake build` leaves there.
fn files_in(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(folder).expect("it is among the sources");
    let mut names = Vec::from_iter(
        entries
            .flatten()
            .filter_map(|it| it.file_name().into_string().ok()),
    );
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    let below = |path: String| {
        if Path::new(&path).is_dir() {
            files_in(&path)
        } else {
            vec![path]
        }
    };
    names
        .iter()
        .flat_map(|name| below(format!("{folder}/{name}")))
        .collect()
}

/// The commit that `cargo package` has noted in an archive.
fn packaged_commit() -> Option<String> {
    let note = fs::read_to_string(".cargo_vcs_info.json").ok()?;
    let commit = note.split('"').skip_while(|&it| it != "sha1").nth(2)?;
    let is_dirty = note.contains(r#""dirty": true"#);
    Some(commit.to_owned() + if is_dirty { "-modified" } else { "" })
}

/// The checked-out commit, with `-modified` if the sources differ from it.
fn commit() -> Option<String> {
    // A copy inside another project's repository must not take that project's commit.
    if !Path::new(".git").exists() {
        return None;
    }
    let git = |arguments: &[&str]| output_of("git", arguments);
    let branch = git(&["rev-parse", "--symbolic-full-name", "HEAD"])?;
    let git_files =
        ["HEAD", "logs/HEAD", &branch].map(|name| git(&["rev-parse", "--git-path", name]));
    let watched = git_files
        .into_iter()
        .flatten()
        .chain(SOURCES.map(String::from));
    for path in watched.filter(|path| Path::new(path).exists()) {
        println!("cargo::rerun-if-changed={path}");
    }
    let changes = git(&[
        &["--no-optional-locks", "status", "--porcelain", "--"],
        &SOURCES[..],
    ]
    .concat())?;
    let suffix = if changes.is_empty() { "" } else { "-modified" };
    Some(git(&["rev-parse", "HEAD"])? + suffix)
}

fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    output.status.success().then(|| text.trim().to_owned())
}
