//! The plain rendering, held to the evaluator of `check` on random claims. Two tests that are run
//! only on request give such claims to Walnut and to Lean.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use dashu_int::UBig;

use super::{Export, Subject};
use crate::automata::Spelling;
use crate::check::{Catalogue, Claim, Verdict};
use crate::expr::samples::Samples;
use crate::expr::{Evaluator, Number, Scope, Value, Vocabulary};
use crate::formula::read;
use crate::game::Game;
use crate::oracle::{Purpose, Tables};
use crate::prove::{Decider, Definitions, Effort, Lemmas, Prover};
use crate::{Control, Error, Result};

/// The options of a game, as a file of claims has them.
const GAMES: [&str; 12] = [
    "",
    "",
    "",
    "",
    "",
    "misere = true",
    "rule = 'k'",
    "rule = '3k/2'\nmisere = true",
    "opening = 'n/2 - 1'",
    "rule = 'k'\nallow = 'k != q'\nopening = 'n % 2'",
    "allow = 'k = 1 or k = 3 or k = 4'",
    "rule = 'n/2'\nopening = 'if(n = 5, inf, n - 3)'",
];

struct RandomClaims(Samples);

impl RandomClaims {
    fn new() -> Self {
        let games = [Game::default(), Game::new("k".parse().unwrap())];
        let is_provable = |text: &str| {
            text.parse()
                .is_ok_and(|it: Claim| games.iter().any(|game| it.is_provable(game)))
        };
        Self(Samples::new(Scope::Claim, is_provable))
    }

    /// The top of a file, with new definitions.
    fn head(&mut self) -> String {
        let vocabulary: Vocabulary = self.0.definitions();
        format!("let = {:?}\n", Vec::from_iter(vocabulary.definitions()))
    }

    /// An entry without its name, with `~` for the place of any negation.
    fn entry(&mut self) -> String {
        let shapes = [
            (2, "", &["n"][..]),
            (2, "", &["n", "q"]),
            (3, "", &["q", "n"]),
            (2, "for = 'a, b'", &["b", "a"]),
        ];
        let (depth, own, variables) = self.0.pick(&shapes);
        let (claim, game) = (self.0.condition(depth, variables), self.0.pick(&GAMES));
        format!(
            "claim = '~({claim})'\nfrom = {}\n{own}\n{game}\n",
            self.0.pick(&[0, 1, 4])
        )
    }
}

fn catalogue(text: &str) -> Catalogue {
    Catalogue::read(text.as_bytes(), "random.toml".as_ref()).unwrap()
}

/// How often the claim was true, false and without a value at the first points of its domain.
fn compare(subject: &Subject, context: &str) -> Result<BTreeMap<Option<bool>, u32>> {
    let (Subject { claim, game, .. }, control) =
        (subject, Control::default().with_max_memory(16 << 20));
    let mut lemmas = Lemmas::new(game, Effort::Remember);
    let statement = read(&claim.expression, game, &control)?.statement;
    let logic = statement.prepare(&mut lemmas, &control)?.within(20_000);
    let plain = subject.plain(
        &statement,
        Prover::Walnut,
        &mut Definitions::default(),
        &control,
    );
    let plain = plain.unwrap_or_else(|why| panic!("{context}{why}"));
    plain
        .prepare(&mut lemmas, &control)
        .inspect_err(|why| assert!(matches!(why, Error::Limit(_)), "{context}{why}"))?;
    let mut decider = Decider::new(&logic, &lemmas);
    let [domain, has_value, holds] = [&plain.domain, &plain.has_value, &plain.holds]
        .map(|it| decider.set_of(&plain.variables, it));
    let (domain, has_value, holds) = (domain?, has_value?, holds?);

    let mut tables = Tables::serving(&[&claim.program], Purpose::Claim, game, &control)?;
    let mut seen = BTreeMap::new();
    for point in (0..9u64).flat_map(|a| (0..9).map(move |b| [a, b])) {
        let numbers = point.map(UBig::from);
        let spelling = Spelling::new(
            logic.numeration,
            &numbers.each_ref()[..plain.variables.len()],
        );
        if !domain.holds(&spelling) || plain.variables.len() == 1 && point[1] > 0 {
            continue;
        }
        let values = &point.map(Number::from)[..plain.variables.len()];
        let evaluate = |tables: &Tables| Evaluator::new(&claim.program, tables).value_in(values);
        let evaluated = match tables.settle(&claim.program, "", evaluate) {
            Ok(value) => Some(matches!(value, Value::Truth(true))),
            Err(Error::Input(why)) if !why.contains("too long") => None,
            Err(why) => return Err(why),
        };
        let rendered = has_value.holds(&spelling).then(|| holds.holds(&spelling));
        assert_eq!(rendered, evaluated, "{context}at {point:?}");
        *seen.entry(evaluated).or_default() += 1;
    }
    Ok(seen)
}

#[test]
fn the_plain_rendering_agrees_with_check() {
    let (mut random, mut points, mut compared) =
        (RandomClaims::new(), BTreeMap::new(), String::new());
    for _ in 0..700 {
        let (head, entry) = (random.head(), random.entry().replace('~', ""));
        let file = format!("{head}[[entry]]\nname = 'one'\n{entry}");
        let catalogue = catalogue(&file);
        let known = &catalogue.claims()[0];
        let from = known.first(None);
        let subject = Subject::of(known, &from);
        if let Ok(seen) = compare(&subject, &file) {
            seen.into_iter()
                .for_each(|(value, count)| *points.entry(value).or_insert(0) += count);
            compared += &entry;
        }
    }
    println!("{} claims, {points:?}", compared.matches("claim =").count());
    assert!(
        compared.matches("claim =").count() > 450 && points.values().all(|&it| it > 2000),
        "{points:?}"
    );
    for name in random
        .0
        .used
        .into_iter()
        .chain(["phi", "inf", "H", "f", "P"])
    {
        let words = compared.split(|c: char| !c.is_alphabetic() && c != '_');
        let count = words.filter(|&word| word == name).count();
        assert!(count >= 3, "`{name}` was compared only {count} times");
    }
}

#[test]
fn so_do_the_forms_that_random_claims_seldom_have() {
    let claims = [
        "if(n > 2, -1, 1/2) + if(q > 1, 2, -1) + if(n > 4, 1, inf) + if(q > 3, 1, 0) + if(n > 6, -1, 0) < 2",
        "if(n > 2, 1, 2) + if(q > 1, n, q) + if(n > 4, 3, 0) + if(q > 3, 1, 0) + if(n > q, 1, 0) < 9",
        "f(f(f(f(f(n - 2q))))) = 0",
        "wins(f(f(f(f(f(n - q))))), q)",
        "n/77 + 10n/77 + q/101 - q/101 - q/7 < 1/2",
        "101n - 202q + 101n > 303",
        "sum(k, -2, n, if(is_fib(k + 2), 1, 0)) % 3 = 1",
        "count(k, 1, n, is_fib(k)) + abs(q - 3) < 5",
        "abs(grundy(n, 5) - 3) < 1",
        "min(grundy(n, q) - 3, 1/2) + q/2 > 1",
    ];
    for claim in claims {
        let file =
            format!("let = ['f(x) = abs(x - 1) - 1']\n[[entry]]\nname = 'one'\nclaim = '{claim}'");
        let (catalogue, from) = (catalogue(&file), 1.into());
        let seen = compare(&Subject::of(&catalogue.claims()[0], &from), claim).expect(claim);
        assert!(seen.len() > 1, "{claim}: {seen:?}");
    }
}

/// Exports `files` files of `each` random claims, half of them true, and has `script` check them.
fn confirm(prover: Prover, files: usize, each: usize, script: &str) {
    let (mut random, control) = (
        RandomClaims::new(),
        Control::default().with_max_memory(32 << 20),
    );
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = root.join(format!("target/random-{prover:?}"));
    let export = |to: &Path| match prover {
        Prover::Lean => Export::default().lean(to.to_owned()),
        Prover::Walnut => Export::default().walnut(to.to_owned()),
    };
    let _ = std::fs::remove_dir_all(&folder);
    let folders = Vec::from_iter((0..files).map(|it| folder.join(it.to_string())));
    for folder in &folders {
        let (head, mut entries) = (random.head(), Vec::new());
        while entries.len() < each {
            let (entry, wanted) = (
                random.entry(),
                [Verdict::Proved, Verdict::Fails][entries.len() % 2],
            );
            let both = ["", "not "].map(|it| {
                format!(
                    "[[entry]]\nname = 'c{}'\n{}",
                    entries.len(),
                    entry.replace('~', it)
                )
            });
            entries.extend(both.into_iter().find(|entry| {
                let (alone, trial) = (
                    catalogue(&(head.clone() + entry)),
                    tempfile::tempdir().unwrap(),
                );
                let report = alone.prove_and_export(None, &export(trial.path()), &control);
                // One that folds to a constant would ask the other prover nothing.
                let asks = || {
                    let known = &alone.claims()[0];
                    let from = known.first(None);
                    let subject = Subject::of(known, &from);
                    let statement = read(&known.claim.expression, &known.game, &control)
                        .unwrap()
                        .statement;
                    let plain =
                        subject.plain(&statement, prover, &mut Definitions::default(), &control);
                    plain.unwrap().holds.size() > 4
                };
                report.is_ok_and(|it| it.verdicts().all(|it| it.1 == wanted)) && asks()
            }));
        }
        let file = head + &entries.concat();
        catalogue(&file)
            .prove_and_export(None, &export(folder), &Control::default())
            .unwrap();
        std::fs::write(folder.join("claims.toml"), file).unwrap();
    }
    assert!(
        Command::new(root.join(script))
            .args(folders)
            .status()
            .unwrap()
            .success()
    );
}

#[test]
#[ignore = "it needs Walnut, in the folder $WALNUT"]
fn walnut_confirms_random_claims() {
    confirm(Prover::Walnut, 16, 20, "tests/walnut/check.sh");
}

#[test]
#[ignore = "it needs Lean"]
fn lean_confirms_random_claims() {
    confirm(Prover::Lean, 3, 16, "tests/lean/check.sh");
}
