//! Every number in the table of docs/limits.md is held to the code.

use std::fs;
use std::path::Path;

use fibnim::expr::parse_natural;

use self::Probe::{Prints, Source};
use crate::run_in;

/// In the texts, `{n}` is the page's number as the command reads it, such as `10^6`. `{d}` is its
/// digits, and `{,}` and `{_}` group them. `{TEXT*}` repeats TEXT that many times.
enum Probe {
    /// This command prints this, on either stream.
    Prints(&'static str, &'static str),
    /// This file of `src` holds this. For a limit that takes too long to reach.
    Source(&'static str, &'static str),
}

/// How a row starts, which number of its limit is meant (from 0), and what shows it.
#[rustfmt::skip]
const CHECKS: &[(&str, usize, Probe)] = &[
    ("`memo`", 0, Prints("solve {n}+1 --solver memo", "reaches pile {,} within")),
    ("`table` |", 0, Prints("solve {n}+1 --solver table", "reaches pile {,} within")),
    ("`threshold`", 0, Prints("solve {n}+1 --solver threshold", "reaches pile {,} within")),
    ("`sweep`", 0, Prints("solve {n}+1 --solver sweep", "reaches pile {,} at most")),
    ("`sweep`", 0, Prints("check n>0 --to {n}+1", "piles up to {n} at most")),
    ("`sweep`", 0, Prints("table n --from {n} --to {n}", "{d},{d}")),
    ("points of several", 0, Prints("check a<b --for a,b --to isqrt({n})", "the limit is {n}:")),
    ("points of several", 0, Prints("check a<b --for a,b --to isqrt({n})-1", "counterexample is a = 0, b = 0")),
    ("a rule that is not linear", 0, Prints("solve {n}+1 --rule k^2", "reaches pile {,} within")),
    ("a rule that uses both", 0, Prints("solve {n}+1 --rule k*n", "reaches pile {,} within")),
    ("piles that share", 0, Prints("solve {1 *}1 --shared-limit", "at most {n} piles")),
    ("piles that share", 1, Prints("solve 1e5 1e5 1e5 --shared-limit", "more than {n} steps")),
    ("piles that share", 2, Prints("solve 0 1e6 --shared-limit --rule 3k --max-memory 10^6*{n}", "--max-memory")),
    ("the sweep of three", 0, Prints("solve 1 1 {n}+1 --shared-limit --solver sweep", "up to {,}\n")),
    ("two piles that share", 0, Prints("solve {n} {n} --shared-limit", "Method: search")),
    ("two piles that share", 0, Prints("solve {n}+1 {n}+1 --shared-limit", "Method: the proved")),
    ("remoteness, and", 0, Prints("table remoteness --to {n}+1", "reaches pile {,} within")),
    ("remoteness, and", 0, Prints("play {n}+1 --first perfect", "reaches pile {,} within")),
    ("Grundy values of all", 0, Prints("table grundy-states --to {n}+1", "reaches pile {,} within")),
    ("`table grundy` and", 0, Prints("table grundy --to {n}+1", "reaches pile {,} within")),
    ("`table grundy` and", 0, Prints("check grundy(n,n)>=0 --to {n}+1", "reaches pile {,} within")),
    ("`table grundy-records`", 0, Prints("table grundy-records --to {n}+1", "reaches pile {,} at most")),
    ("`table grundy-records`", 1, Prints("table grundy-records --rule 5k/2 --to {n}+1", "reaches pile {,} within")),
    ("`blocks`", 0, Source("search/blocks/growth.rs", "MOST_DIGITS: usize = {_};")),
    ("Grundy values by blocks", 0, Source("search/blocks/growth.rs", "LARGE: u64 = {_};")),
    ("a Grundy value by the stream", 0, Source("oracle/plan/distant.rs", "LAST_STREAMED: u64 = {_};")),
    ("Grundy values by windows", 0, Prints("table grundy-states --rule n/3 --to {n}+1", "reaches pile {,} within")),
    ("a game with memory", 0, Prints("solve {n}+1 --allow k^2!=q", "reaches pile {,} at most")),
    ("a game with memory", 1, Source("search/remembering/mod.rs", "MOST_STEPS: u64 = {_};")),
    ("a game with memory", 2, Prints("solve 1e6 --allow k^2=1 --max-memory 10^6*{n}", "--max-memory")),
    ("winning takes that", 0, Prints("solve 10^30+1 --allow k%2=1", "more than {,} takes")),
    ("the budget for", 0, Source("prove/guess.rs", "states: {_},")),
    ("the budget for", 1, Source("prove/guess.rs", "built: {_},")),
    ("the budget for", 2, Source("prove/guess.rs", "pile: {_},")),
    ("the budget for", 3, Source("prove/guess.rs", "steps: {_},")),
    ("the trial", 4, Source("check/claims/trial.rs", "LARGEST_WITH_MEMORY: u64 = {d};")),
    ("Grundy values under", 0, Prints("table grundy --rule k%3+1 --to {n}+1", "reaches pile {,} within")),
    ("Grundy values under", 1, Prints("table grundy --rule k%3+1 --to {n}+1 --max-memory 1TiB", "reaches pile {,} at most")),
    ("any table", 0, Prints("table grundy --to {n}+1 --max-memory 1TiB", "reaches pile {,} at most")),
    ("`solve` by theory", 0, Prints("solve 10^{n}", "is {,} digits")),
    ("remoteness and Grundy", 0, Prints("solve {n}+1 --rule 3k", "only up to pile {,} under")),
    ("remoteness and Grundy", 1, Source("oracle/plan/mod.rs", "limit_after(1)? <= {_};")),
    ("remoteness and Grundy", 2, Prints("solve {n}+1 --rule k^2", "only up to pile {,} under")),
    ("`decompose`", 0, Prints("decompose 10^(2*{n})", "is {,} digits")),
    ("`decompose`", 1, Prints("decompose 10^{n} --rule 3k", "is {,} digits")),
    ("`table fibonacci`", 0, Prints("table fibonacci --to 5*{n}", "more than {d} digits")),
    ("piles in `play`", 0, Prints("play {n}+1", "too large")),
    ("piles in `play`", 0, Prints("table summands --from {n} --to {n}", "\n{d},")),
    ("a game that `", 0, Source("policy/playout.rs", "takes.len() == {_} ")),
    ("a list by", 0, Source("query/table/plan.rs", "OPEN_ENDED_REACH: u64 = {_};")),
    ("a selection by", 0, Source("query/table/plan.rs", "OPEN_ENDED_REACH: u64 = {_};")),
    ("a selection by", 1, Source("expr/mod.rs", "WORKING_DIGITS: usize = {_};")),
    ("columns of", 0, Prints("table outcomes --grid --to {n}+1", "at most {,} columns")),
    ("`solve --moves`", 0, Prints("solve 1e9 --moves --max-take {n}+1", "at most {,} takes")),
    ("`solve --moves`", 1, Prints("solve 1e30 --moves --max-take {n}+1", "at most {,} takes")),
    ("`solve --moves`", 2, Prints("solve {n} --moves", "at most 1,000 takes")),
    ("`solve --moves`", 2, Prints("solve {n}-1 --moves", "at most 100,000 takes")),
    ("`plot`", 0, Prints("plot n --to {n}+1 -o a.svg", "at most {n} piles")),
    ("`plot`", 1, Prints("plot n 2n 3n 4n 5n 6n 7n 8n 9n --to 5 -o a.svg", "tell {n} curves")),
    ("`plot`", 2, Source("query/plot/curves.rs", "MOST_REFERENCES: usize = {_};")),
    ("`plot`", 3, Source("report/draw/scene.rs", "MOST_PANELS: usize = {_};")),
    ("values in a `plot`", 0, Prints("plot n*{n} --to 2 -o a.svg", "passes {n} at pile 2")),
    ("values in a `plot`", 1, Prints("plot n*{n}/2 --to 2 -o a.svg", "span {n} or less")),
    ("values in a `plot`", 2, Prints("plot n*{n}/3 --to 2 --log-y -o a.svg", "below {n}, where")),
    ("multiplier and", 0, Prints("solve 5 --rule ({n}+1)k", "multiplier is too large: the limit is {d}\n")),
    ("multiplier and", 0, Prints("solve 5 --rule 2k+{n}+1", "constant is too large: the limit is {d}\n")),
    ("multiplier and", 1, Prints("solve 5 --rule (2+1/({n}+1))k", "the limit is {n}\n")),
    ("a value within", 0, Prints("eval 10^(2*{n})", "is {,} digits")),
    ("an expression", 0, Prints("eval {1+*}1", "is {d} tokens")),
    ("an expression", 1, Prints("eval ({(*}1{)*})", "is {d} levels")),
    ("values that a range", 0, Source("expr/eval/ranges.rs", "MAX_TRIALS: u64 = {_};")),
    ("values of an outermost", 0, Source("expr/eval/ranges.rs", "MAX_TRIALS_ALONE: u64 = {_};")),
    ("a *far* pile", 0, Source("oracle/plan/mod.rs", "WAIT: f64 = {d}.0;")),
    ("a *far* pile", 1, Source("oracle/plan/mod.rs", "DENSE: u64 = {d};")),
    ("Grundy values that lemmas", 0, Prints("lemmas --grundy-to 0", "grundy_{n} ")),
    ("Grundy values that lemmas", 1, Prints("lemmas --grundy-to {n}+1", "classified up to {n};")),
    ("Grundy values that lemmas", 2, Prints("lemmas --learn --grundy-to {n}+1", "above {n} is tried")),
    ("the same in any", 0, Prints("prove grundy(n)!={n}+1 --rule k", "classified only up to {n}")),
    ("Grundy values that `solve`", 0, Prints("solve 2^3000-1 --rule k", "quick lemmas classify Grundy values only up to {n}")),
    ("a multiplier, divisor", 0, Prints("prove ({n}+1)*n>=0", "at most {,}, above")),
    ("a multiplier, divisor", 0, Prints("prove z(n,{n}+1)>=0", "up to {,};")),
    ("a multiplier, divisor", 1, Prints("prove 1000*(999*n)>=q", "more than {,}.")),
    ("a constant with which", 0, Prints("prove summands(n)<={n}+1", "a constant up to {,},")),
    ("a constant with which", 0, Prints("prove summands(n)<={n}", "smallest counterexample")),
    ("a density", 0, Source("automata/density.rs", "MOST_STATES: usize = {_};")),
    ("a density", 1, Prints("eval density(k,k%500=0)", "more than {,} states")),
    ("a density", 2, Source("automata/density.rs", "MOST_WEIGHTS: usize = {_};")),
    ("definitions", 0, Source("expr/typed/declarations.rs", "MOST_DEFINITIONS: usize = {_};")),
    ("definitions", 1, Source("expr/typed/checker.rs", "MOST_PARTS: usize = {_};")),
    ("definitions", 2, Source("expr/typed/checker.rs", "MOST_DEPTH: usize = {_};")),
    ("the trial", 0, Prints("prove n>0", "for the first {,} piles")),
    ("the trial", 1, Source("check/claims/trial.rs", "LARGEST_PILE: u64 = {d};")),
    ("the trial", 2, Source("check/claims/trial.rs", "LARGEST_OF_TWO: u64 = {d};")),
    ("the trial", 3, Prints("prove n>0 --from 10^{n}", "Second opinion: none")),
    ("a claim that is exported", 0, Source("prove/plain/rendering/mod.rs", "MOST_SIGNS: usize = {_};")),
    ("a claim that is exported", 1, Source("prove/plain/rendering/mod.rs", "MOST_CASES: usize = {_};")),
    ("a claim that is exported", 2, Source("prove/plain/rendering/mod.rs", "MOST_PREMISES: usize = {_};")),
    ("a claim that is exported", 3, Source("prove/export/lean/lemmas/mod.rs", "MOST_STATES: usize = {_};")),
    ("an automaton", 0, Source("automata/logic.rs", "MOST_TRACKS: usize = {_};")),
    ("an automaton", 1, Source("prove/translation/mod.rs", "MOST_CASES: usize = {_};")),
    ("a drawing of", 0, Prints("automaton n%13=0 -o a.svg", "up to {n} states")),
    ("a drawing of", 1, Source("report/draw/diagram.rs", "MOST_ARROWS: usize = {_};")),
    ("a drawing of", 2, Source("report/draw/diagram.rs", "LONGEST_LABEL: usize = {_};")),
    ("the multiplier of `recurrence`", 0, Prints("recurrence --rule ({n}+1/2)k", "up to {,}, not")),
    ("a file of claims", 0, Source("check/claims/file.rs", "MOST_BYTES: u64 = {_};")),
    ("the header of", 0, Source("check/answers/sheet.rs", "SNIFFED_BYTES: u64 = {_};")),
    ("a row of a table", 0, Source("support/records.rs", "MAX_ROW_BYTES: u64 = {_};")),
    ("a pile in an answers", 0, Source("expr/mod.rs", "WORKING_DIGITS: usize = {_};")),
    ("`bench --rounds`", 0, Prints("bench --to 5 --rounds {n}+1", "from 1 to {,}\n")),
    ("`--threads`", 0, Prints("solve 5 --threads {n}+1", "between 1 and {d}\n")),
];

/// The numbers in a cell, each as the command reads it. `f(1)` is a name.
fn numbers(cell: &str) -> Vec<String> {
    let mut text = String::new();
    let mut is_raised = false;
    for symbol in cell.chars() {
        let raised = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻".chars().zip("0123456789-".chars());
        let lowered = raised.into_iter().find(|pair| pair.0 == symbol);
        if lowered.is_some() && !is_raised {
            text.push('^');
        }
        is_raised = lowered.is_some();
        text.push(lowered.map_or(symbol, |pair| pair.1));
    }
    for (printed, typed) in [
        ("f(1)", ""),
        (",", ""),
        ("·", "*"),
        (" − ", "-"),
        (" KiB", "*2^10"),
        (" MiB", "*2^20"),
        (" GiB", "*2^30"),
    ] {
        text = text.replace(printed, typed);
    }
    let words = text.split(|c: char| !c.is_ascii_digit() && !"^*-".contains(c));
    let numbers = words.filter(|word| word.contains(|c: char| c.is_ascii_digit()));
    numbers.map(str::to_owned).collect()
}

fn fill(template: &str, number: &str) -> String {
    let digits = || parse_natural(number, 200).unwrap().to_string();
    let grouped = |separator| {
        let digits = digits().into_bytes();
        let groups = digits.rchunks(3).rev().map(String::from_utf8_lossy);
        Vec::from_iter(groups).join(separator)
    };
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap().to_owned();
    for (key, rest) in pieces.map(|piece| piece.split_once('}').unwrap()) {
        text += &match key {
            "n" => number.to_owned(),
            "d" => digits(),
            "," | "_" => grouped(key),
            _ => key
                .strip_suffix('*')
                .unwrap()
                .repeat(digits().parse().unwrap()),
        };
        text += rest;
    }
    text
}

impl Probe {
    /// What is amiss, unless the code agrees with `number`.
    fn fault(&self, number: &str) -> Option<String> {
        match *self {
            Prints(line, _) if line.contains(".svg") && !cfg!(feature = "plot") => None,
            Prints(line, text) => {
                let (line, text) = (fill(line, number), fill(text, number));
                let run = run_in(tempfile::tempdir().unwrap().path(), &line, "");
                let printed = run.stdout + &run.stderr;
                (!printed.contains(&text)).then(|| format!("`{line}` lacks {text:?}: {printed}"))
            }
            Source(file, text) => {
                let code = read(&format!("src/{file}"));
                let power = fill("{d}", number)
                    .parse::<u64>()
                    .ok()
                    .filter(|it| it.is_power_of_two());
                let shifted = power.map(|it| text.replace("{_}", &format!("1 << {}", it.ilog2())));
                let text = fill(text, number);
                let is_there = code.contains(&text) || shifted.is_some_and(|it| code.contains(&it));
                (!is_there).then(|| format!("{file} lacks {text:?}"))
            }
        }
    }
}

fn read(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap()
}

/// Each row of the table on `page`, without its first bar, and the numbers of its limit.
fn rows(page: &str) -> Vec<(&str, Vec<String>)> {
    let rows = page.lines().filter_map(|line| line.strip_prefix("| "));
    let rows = rows.map(|row| (row, numbers(row.split_once(" | ").unwrap().1)));
    rows.collect()
}

#[test]
fn every_number_has_a_check() {
    assert_eq!(
        numbers("4·10⁹, 2⁶⁴ − 1 (f(1) ≤ 1,024); 10⁻¹⁵⁰ or 64 KiB"),
        ["4*10^9", "2^64-1", "1024", "10^-150", "64*2^10"]
    );
    for (row, numbers) in rows(&read("docs/limits.md")) {
        for (place, number) in numbers.iter().enumerate() {
            let is_checked = CHECKS
                .iter()
                .any(|it| row.starts_with(it.0) && it.1 == place);
            assert!(
                is_checked,
                "add a check for {number}, number {place} of: {row}"
            );
        }
    }
}

#[test]
fn the_code_agrees_with_every_number() {
    let page = read("docs/limits.md");
    let default_memory = fibnim::Control::default().max_memory() >> 30;
    assert!(page.contains(&format!(" {default_memory} GiB by default")));
    let rows = rows(&page);
    let mut faults = Vec::new();
    for (start, place, probe) in CHECKS {
        let named = Vec::from_iter(rows.iter().filter(|row| row.0.starts_with(start)));
        assert_eq!(named.len(), 1, "rows that start with {start}");
        faults.extend(probe.fault(&named[0].1[*place]));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
