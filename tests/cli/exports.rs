//! `prove --lean` and `prove --walnut`. The scripts of tests/lean and tests/walnut run those provers.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use tempfile::TempDir;

use crate::{Run, fibnim, run_in};

const THEOREM: &str = "prove 'wins(n, q) <=> q >= z(n, 1)'";

struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn run(&self, line: &str) -> Run {
        run_in(self.0.path(), line, "")
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// A Lean file without its comments, on one line.
    fn code(&self, name: &str) -> String {
        let text = self.read(name);
        let lines = text.lines().filter(|it| !it.starts_with("--"));
        Vec::from_iter(lines.flat_map(str::split_whitespace)).join(" ")
    }

    fn entries(&self) -> Vec<PathBuf> {
        entries_of(self.0.path())
    }
}

/// The files and folders below `root`, by their paths from there.
fn entries_of(root: &Path) -> Vec<PathBuf> {
    let mut all = Vec::new();
    for entry in fs::read_dir(root).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() && name != Path::new(".lake") {
            all.extend(entries_of(&entry.path()).iter().map(|it| name.join(it)));
        }
        all.push(name);
    }
    all.sort();
    all
}

#[test]
fn the_referee_reads_two_files_with_no_automaton_in_them() {
    let desk = Desk::new();
    desk.run(&format!("{THEOREM} --lean out"))
        .exits(0)
        .says("kernel alone")
        .says("Lean has not been run");
    let (game, statement) = (desk.code("out/Game.lean"), desk.code("out/Statement.lean"));
    assert!(!game.contains("import") && game.contains("abbrev reply (k : Nat) : Nat := 2 * k"));
    assert_eq!(
        statement,
        "import Game noncomputable section abbrev Claim : Prop := \
         ∀ n q : Nat, 1 ≤ n ∧ 1 ≤ q ∧ q ≤ n → (Wins n q ↔ (∃ p : Nat, z n 1 = some p ∧ q ≥ p))"
    );
    assert!(
        desk.code("out/Proof.lean")
            .contains("[propext, Classical.choice, Quot.sound] -/ #guard_msgs")
    );
    let version = fibnim("--version").stdout;
    let commit = version
        .split([' ', '(', ')', '\n'])
        .find(|it| it.len() >= 40);
    assert!(
        desk.read("out/README.md")
            .contains(commit.unwrap_or("commit unknown"))
    );
}

#[test]
fn the_manual_quotes_what_is_written() {
    let desk = Desk::new();
    desk.run(&format!("{THEOREM} --lean out")).exits(0);
    let written = desk.read("out/Game.lean") + &desk.read("out/Statement.lean");
    let pages = [
        include_str!("../../README.md"),
        include_str!("../../docs/exports.md"),
    ]
    .concat();
    let blocks = pages
        .split("```lean\n")
        .skip(1)
        .filter_map(|it| it.split("```").next());
    let quoted = Vec::from_iter(blocks.flat_map(str::lines));
    assert!(
        quoted.len() > 8 && quoted.iter().all(|it| written.contains(it)),
        "{written}"
    );
}

#[test]
fn the_checker_is_carried_whole_and_assumes_nothing() {
    let (desk, library) = (
        Desk::new(),
        Path::new(env!("CARGO_MANIFEST_DIR")).join("lean"),
    );
    desk.run("prove n>0 --lean out").exits(0);
    let files = Vec::from_iter(
        entries_of(&library)
            .into_iter()
            .filter(|it| library.join(it).is_file()),
    );
    assert!(files.len() > 20);
    for file in files {
        let text = fs::read_to_string(library.join(&file)).unwrap();
        assert_eq!(desk.read(&format!("out/checker/{}", file.display())), text);
        let is_assumed =
            |line: &str| line.contains("sorry") || line.trim_start().starts_with("axiom ");
        assert!(
            file.ends_with("README.md") || !text.lines().any(is_assumed),
            "{file:?}"
        );
    }
}

#[test]
fn a_statement_means_what_its_claim_does_among_natural_numbers() {
    let cases = [
        ("'n - 5 < n'", "∀ n : Nat, 1 ≤ n → n < n + 5"),
        ("'n/7 + n/11 + n/13 <= n'", "∀ n : Nat, 1 ≤ n → 0 ≤ n"),
        (
            "'abs(a - b) <= max(a - 2, b) + 2' --for a,b",
            "∀ a b : Nat, max a b - min a b ≤ max a (b + 2)",
        ),
        ("'n/2 > n/3'", "∀ n : Nat, 1 ≤ n → 3 * n > 2 * n"),
        ("'(n - 5) % 3 < 3'", "∀ n : Nat, 1 ≤ n → (n + 10) % 3 < 3"),
        (
            "'n < 10 + phi or n > 11'",
            "∀ n : Nat, 1 ≤ n → n < 12 ∨ n > 11",
        ),
        ("'z(n, 2) > z(n, 2) - inf or n > 0' --from 4 --rule k", ""),
        (
            "'is_fib(n) => n % 25 != 0'",
            "let n : Nat := 75025 1 ≤ n ∧ ¬ (IsFib n → n % 25 ≠ 0)",
        ),
        (
            "'even(2a)' --for a --let 'even(x) = x % 2 = 0'",
            "∀ a : Nat, Let.even (2 * a)",
        ),
    ];
    for (claim, statement) in cases {
        let desk = Desk::new();
        let run = desk.run(&format!("prove {claim} --lean out"));
        if statement.is_empty() {
            run.is_refused("inf has no value");
            assert!(desk.entries().is_empty());
        } else {
            let code = desk.code("out/Statement.lean");
            assert!(
                code.ends_with(&format!("abbrev Claim : Prop := {statement}")),
                "{code}"
            );
        }
    }
    let desk = Desk::new();
    desk.run("prove 'not wins(n - z(n, 1), 2z(n, 1))' --lean out")
        .exits(0);
    assert!(
        desk.code("out/Statement.lean")
            .contains("HasValue : Prop := ∀ n : Nat, 1 ≤ n → (∀ p : Nat, z n 1 = some p → p ≤ n)")
    );
    assert!(
        desk.code("out/Proof.lean")
            .contains("theorem Proof : Claim ∧ HasValue")
    );
}

#[test]
fn a_definition_gets_its_own_formula_as_the_estimate_of_the_kernels_work_assumes() {
    let desk = Desk::new();
    desk.write("wythoff.toml", include_str!("../../docs/wythoff.toml"));
    desk.run("prove --claims wythoff.toml --lean out")
        .exits(0)
        .says("kernel alone");
    assert!(
        desk.code("out/Lemmas.lean")
            .contains("Let.lost (x 0) (x 1) := by formula [floorPhiFormula, let1Formula]")
    );
    assert!(
        desk.code("out/Proof.lean")
            .contains("let2Formula, let3Formula]")
    );
}

#[test]
fn the_output_says_when_the_compiler_is_trusted() {
    let desk = Desk::new();
    let claim = "prove 'remoteness(n) <= remoteness(n + 1)' --lean out";
    desk.run(claim).exits(0).says("trusts Lean's compiler too");
    assert!(
        desk.read("out/README.md")
            .contains("**Lean's compiler is trusted too**")
    );
    assert!(desk.code("out/Proof.lean").contains(
        "Quot.sound, Proof._native.automata.ax_1, remoteness_iff._native.automata.ax_1]"
    ));
    let claims =
        json!([{"name": null, "checked_by": "compiler", "left_out": null, "on_trust": []}]);
    assert_eq!(
        desk.run(&format!("{claim} --format json")).json()["exports"],
        json!([{"prover": "lean", "folder": "out", "claims": claims}])
    );
    assert!(
        fibnim("prove n>0 --format json")
            .json()
            .get("exports")
            .is_none()
    );
}

#[test]
fn what_lean_is_not_given_goes_to_walnut() {
    let cases = [
        (
            "'n > 0 and count(k, 1, n, is_fib(k)) > 0'",
            "column 11: Lean is given no counts",
        ),
        (
            "'one(n) or n > 1' --let 'one(x) = summands(x) = 1'",
            "column 1: in the definition",
        ),
        (
            "'n + H(9) > 0'",
            "column 5: Lean would have to take fibnim's word",
        ),
        (
            "'wins(n, n)' --rule 'if(k > 3, 2k, k + k)'",
            "only a rule that needs no cases",
        ),
    ];
    for (claim, cause) in cases {
        let desk = Desk::new();
        let run = desk.run(&format!("prove {claim} --lean lean --walnut walnut"));
        run.is_refused(cause);
        run.is_refused("--walnut takes it");
        assert!(desk.entries().is_empty());
        desk.run(&format!("prove {claim} --walnut walnut")).exits(0);
    }
    Desk::new()
        .run("prove 'n + H(9) > 0' --walnut out")
        .says("on fibnim's word: H(9) = 55");
}

#[test]
fn what_the_prover_does_not_check_is_named() {
    let cases = [
        (
            "'phi^2 = phi + 1' --lean",
            "constants, which comes to phi + 1 = phi + 1",
        ),
        (
            "'big(n)' --let 'big(x) = x > 0 and F(12) > 100' --lean",
            "which comes to 144 > 100",
        ),
        (
            "'n < inf' --walnut",
            "the whole claim, whose plain form is just `true`",
        ),
        (
            "'n % 1000 != 3' --walnut",
            "remainders of the counterexample",
        ),
    ];
    for (claim, named) in cases {
        let desk = Desk::new();
        desk.run(&format!("prove {claim} out")).says(named);
        let page = desk.read("out/README.md");
        assert!(page.contains("except as noted") && page.contains("**taken on fibnim's word**"));
    }
    let desk = Desk::new();
    desk.run("prove 'n % 1000 != 3' --walnut large").exits(1);
    assert!(
        !desk
            .read("large/Command Files/claim.txt")
            .contains("mod_1000")
    );
    let small = desk
        .run("prove 'is_fib(n) => n % 25 != 0' --walnut small")
        .exits(1);
    assert!(
        !small.stdout.contains("word")
            && desk
                .read("small/Command Files/claim.txt")
                .contains("$mod_25(n,")
    );
}

#[test]
fn a_claim_that_is_too_large_is_left_out_and_the_others_go_on() {
    let desk = Desk::new();
    desk.write(
        "paper.toml",
        "[[entry]]\nname = 'large'\nclaim = 'any(k, 0, 5, 1000*(1000*(1000*(1000*k))) = n + k)'\n\
         [[entry]]\nname = 'small'\nclaim = 'wins(n, n)'",
    );
    (desk.run("prove --claims paper.toml --walnut out").exits(1))
        .says("Wrote 1 claim for Walnut")
        .says("large is left out: a multiplier or divisor is too large");
    let sum = |side: &str| {
        Vec::from_iter((0..14).map(|it| format!("if(n > {it}, -1, {side})"))).join(" + ")
    };
    desk.run(&format!("prove '{} < 100' --lean fractions", sum("1/2")))
        .exits(0);
    desk.run(&format!("prove '{} < 100' --lean golden", sum("phi")))
        .is_refused("more than 1,000 cases by here\n");
    let doubled = (1..=4).map(|it| format!(" --let 'f{it}(x) = f{0}(f{0}(x))'", it - 1));
    let line = format!(
        "prove 'f4(n) >= -1' --let 'f0(x) = abs(x - 1) - 1'{}",
        String::from_iter(doubled)
    );
    desk.run(&format!("{line} --walnut nested")).exits(0);
}

#[test]
fn walnut_is_told_each_set_and_last_the_failure() {
    let desk = Desk::new();
    desk.run("prove 'wins(n, q) or q = n' --allow 'k != q' --rule k --walnut out")
        .exits(0);
    assert!(
        desk.read("out/Command Files/claim.txt")
            .contains("def allowed \"?lsd_2 n=n & k!=q\"; # Written by fibnim")
    );
    desk.run("prove 'q >= 2 and not is_fib(n) => wins(n, q)' --walnut fails")
        .exits(1);
    let commands = desk.read("fails/Command Files/claim.txt");
    let lines = Vec::from_iter(commands.lines());
    assert!(lines[0].contains("wins accepts the states (n, q) from which the player to move wins"));
    let [.., last, "quit;"] = lines[..] else {
        panic!("{commands}")
    };
    assert!(
        last.starts_with("eval claim")
            && last.contains("En,q (n=11 & q=2 &")
            && last.contains("fails at (11, 2)")
    );
}

#[test]
fn nothing_is_replaced_and_no_half_is_left() {
    let desk = Desk::new();
    desk.write("mine/Proof.lean", "mine");
    desk.write("file", "mine");
    let before = desk.entries();
    desk.run(&format!("{THEOREM} --lean mine --walnut new/deep"))
        .is_refused("mine/Proof.lean: it exists");
    desk.run(&format!("{THEOREM} --lean file/below"))
        .is_refused("it is not a folder");
    desk.run(&format!("{THEOREM} --lean same --walnut ./same/"))
        .is_refused("a folder of their own");
    desk.run("prove 'wins(n - 2)' --lean new")
        .is_refused("negative");
    desk.run("prove 'n % 50 = q % 49 => q > 0' --lean new --max-memory 1MB")
        .exits(2)
        .says("Nothing is exported");
    assert_eq!(
        (desk.entries(), desk.read("mine/Proof.lean")),
        (before, "mine".into())
    );

    // Other files may stand beside it, and the same export may be made again.
    desk.run(&format!("{THEOREM} --walnut mine")).exits(0);
    desk.run(&format!("{THEOREM} --walnut mine")).exits(0);
    desk.run("prove n>0 --walnut mine")
        .is_refused("an export replaces nothing");
    assert_eq!(desk.read("mine/Proof.lean"), "mine");
}

#[test]
fn names_and_sources_stay_text() {
    let desk = Desk::new();
    desk.write(
        "paper.toml",
        r#"
        let = ["Wins(fun, A) = fun <= A"]
        [[entry]]
        name = "-/ x\"; quit; | <b>"
        source = "one\n-/ axiom cheat : False /-\r\"; eval y \"0=1\";"
        for = "end, z"
        claim = """Wins(end,
            end + z)"""
        [[entry]]
        name = "X quit b"
        claim = "n > 1"
        status = "false"
        [[entry]]
        name = "squares"
        claim = "n * n > 0"
        "#,
    );
    (desk
        .run("prove --claims paper.toml --lean lean --walnut walnut")
        .exits(2))
    .says("Wrote 2 claims for Lean")
    .says("squares is left out: it has no verdict");
    assert_eq!(
        desk.code("lean/Statement.lean"),
        "import Game noncomputable section abbrev Let.Wins' (fun' A : Nat) : Prop := fun' ≤ A \
         abbrev Claim.x_quit_b : Prop := ∀ end' z' : Nat, Let.Wins' end' (end' + z') \
         abbrev Claim.X_quit_b2 : Prop := let n : Nat := 1 1 ≤ n ∧ ¬ (n > 1)"
    );
    for line in desk
        .read("walnut/Command Files/claim.txt")
        .lines()
        .filter(|it| *it != "quit;")
    {
        let (command, comment) = line.split_once("; # ").unwrap();
        assert_eq!(command.matches('"').count(), 2, "{line}");
        assert!(
            !comment.trim_end_matches(';').contains([';', '"', '\r']),
            "{line}"
        );
    }
    assert!(
        desk.read("lean/README.md")
            .contains(r#"| -/ x"; quit; \| \<b>: Wins(end, end + z) |"#)
    );
}

#[test]
fn every_finding_is_proved_and_all_but_the_constants_go_to_lean() {
    let (desk, root) = (Desk::new(), env!("CARGO_MANIFEST_DIR"));
    desk.write(
        "findings.toml",
        &fs::read_to_string(format!("{root}/docs/findings.toml")).unwrap(),
    );
    let report = desk
        .run("prove --claims findings.toml --lean out --format json")
        .exits(0)
        .json();
    let page = fs::read_to_string(format!("{root}/docs/findings.md")).unwrap();
    let row = page
        .lines()
        .filter(|it| it.contains("| Lean's ") || it.contains("| no other"));
    let rows = Vec::from_iter(row);
    for claim in report["exports"][0]["claims"].as_array().unwrap() {
        let name = format!("`{}`", claim["name"].as_str().unwrap());
        let said = match claim["checked_by"].as_str() {
            Some("kernel") => "| Lean's kernel alone",
            Some(_) => "| Lean's kernel and compiler",
            None => "| no other prover",
        };
        assert!(
            rows.iter()
                .any(|it| it.contains(&name) && it.contains(said)),
            "{claim}"
        );
    }
}
