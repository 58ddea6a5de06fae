//! The `fibnim` command, as a user runs it.
#![cfg(feature = "cli")]

mod answers;
#[cfg(unix)]
mod bench;
mod catalogues;
mod commands;
mod exports;
mod formulas;
mod games;
mod limits;
mod manual;
mod matches;
mod memory;
mod piles;
mod plots;
mod proofs;
mod recurrence;
mod refusals;
mod runs;
mod signals;
mod slurm;
mod tables;
mod vocabulary;

use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_fibnim");

/// What one run of the command did.
#[derive(Debug)]
struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

/// Splits at spaces, except inside single quotes.
fn words(line: &str) -> Vec<&str> {
    let pieces = line.split('\'').enumerate();
    pieces
        .flat_map(|(place, piece)| {
            if place % 2 == 1 {
                vec![piece]
            } else {
                piece.split_whitespace().collect()
            }
        })
        .collect()
}

fn run_in(folder: &Path, line: &str, input: impl Into<Vec<u8>>) -> Run {
    let mut command = Command::new(PROGRAM);
    let output = command
        .current_dir(folder)
        .args(words(line))
        .write_stdin(input)
        .output();
    output.unwrap().into()
}

/// Runs `script` in an empty folder, with the command as `$0`.
fn shell(script: &str) -> Run {
    let (folder, mut command) = (tempfile::tempdir().unwrap(), Command::new("sh"));
    command.current_dir(&folder).args(["-c", script, PROGRAM]);
    command.output().unwrap().into()
}

impl From<std::process::Output> for Run {
    /// Death by a signal is the status -1.
    fn from(output: std::process::Output) -> Self {
        Self {
            status: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

fn piped(line: &str, input: impl Into<Vec<u8>>) -> Run {
    run_in(Path::new(env!("CARGO_MANIFEST_DIR")), line, input)
}

fn fibnim(line: &str) -> Run {
    piped(line, "")
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

impl Run {
    #[track_caller]
    fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{self:#?}");
        self
    }

    #[track_caller]
    fn says(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "`{text}` is not in {self:#?}");
        self
    }

    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|why| panic!("{why}: {self:#?}"))
    }

    /// Status 2, no output, and one line that names `cause`.
    #[track_caller]
    fn is_refused(&self, cause: &str) {
        let is_one_line = self.stderr.lines().count() == 1 && self.stdout.is_empty();
        assert!(
            self.status == 2 && is_one_line && self.stderr.contains(cause),
            "`{cause}`: {self:#?}"
        );
    }
}
