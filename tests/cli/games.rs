//! The user's own game, in every command.

use crate::{fibnim, piped, run_in};

const MEM0: &str = "--allow 'k != q' --rule k --opening 0";
const NAMED: &str = "rule k, allow k!=q, opening 0, normal play";

#[test]
fn every_report_names_the_whole_game() {
    for line in [
        "solve 6",
        "solve 3 4",
        "solve 3 4 --shared-limit",
        "check n>0",
        "prove wins(n)",
        "table n --to 2 --format latex",
    ] {
        fibnim(&format!("{line} {MEM0}")).exits(0).says(NAMED);
    }
    for line in [
        "solve 6",
        "solve 3 4",
        "eval 1",
        "check n>0",
        "prove wins(n)",
        "automaton wins(n)",
        "table n --to 2",
    ] {
        let report = fibnim(&format!("{line} {MEM0} --format json"))
            .exits(0)
            .json();
        assert_eq!(
            [&report["rule"], &report["allow"], &report["opening"]],
            ["k", "k!=q", "0"],
            "{line}"
        );
    }
    let lemmas = fibnim("lemmas --allow k=1 --format json").exits(0).json();
    assert_eq!([&lemmas["allow"], &lemmas["numeration"]], ["k=1", "lsd_2"]);
    let folder = tempfile::tempdir().unwrap();
    if cfg!(feature = "plot") {
        run_in(
            folder.path(),
            &format!("plot grundy(n,q) --to 20 -o a.svg {MEM0}"),
            "",
        )
        .says(NAMED);
        assert!(
            std::fs::read_to_string(folder.path().join("a.svg"))
                .unwrap()
                .contains("memory q")
        );
    }
}

#[test]
fn a_memory_is_not_cut_down_to_the_pile() {
    fibnim(&format!("solve 3:3 {MEM0}")).says("Outcome: lose");
    fibnim(&format!("solve 3:9 --moves {MEM0}"))
        .says("Pile 3, with the memory 9")
        .says("take 2 leaves (1, 2): the opponent wins by taking 1");
    fibnim(&format!("solve 3 --last-take 9 {MEM0}")).says("Winning takes: 3");
    fibnim(&format!("solve 3:inf {MEM0}")).is_refused("cannot be inf");
    fibnim("solve 9 --last-take 2 --rule max(q,2k)").is_refused("the last take alone");
    fibnim("solve 9 9 9 --shared-limit --rule max(q,2k) --opening 2").says("Outcome: lose");
}

#[test]
fn what_needs_a_plain_limit_is_refused() {
    for line in [
        "solve 9 --solver sweep",
        "solve 3 4 --shared-limit --solver threshold",
        "play 9 --explain",
        "table least-take --to 5",
        "table summands --to 5",
        "table bits(n) --to 5",
        "table grundy-records --to 5",
        "prove least_take(n)>0",
        "verify",
    ] {
        fibnim(&format!("{line} --allow k!=q")).is_refused("a larger q only adds moves");
    }
    fibnim("solve 9 --allow k+1").is_refused("--allow");
    fibnim("check --known --allow k=1").is_refused("cannot be used");
}

#[test]
fn a_game_is_played_by_its_legal_takes() {
    piped(&format!("play 6:2 {MEM0}"), "2\nhint\n6\n")
        .exits(0)
        .says("take 1 or 3 to 6")
        .says("Not a move: 2 does not meet the condition k!=q.")
        .says("Hint: take 3 or 6 to win.")
        .says("Pile 6, memory 2: first (human) takes 6")
        .says("first (human) wins");
    let game = "--allow 'k = 1 or k = 3 or k = 4' --format json";
    for (flags, pile) in [("", 30), ("--misere", 30), ("", 31)] {
        let played = fibnim(&format!(
            "play {pile} --first perfect --second perfect {flags} {game}"
        ))
        .json();
        let solved = fibnim(&format!("solve {pile} {flags} {game}")).json();
        assert_eq!(
            solved["remoteness"],
            played["takes"].as_array().unwrap().len().to_string()
        );
        assert_eq!(played["winner"] == "first", solved["outcome"] == "win");
    }
    for piles in ["31", "5 6", "5 6 --shared-limit"] {
        let played = fibnim(&format!(
            "play {piles} --first greedy --second random {game}"
        ))
        .json();
        assert_eq!(played["winner"], "first");
    }
    fibnim(&format!("play 9 --first folklore {MEM0}")).is_refused("plays no game with memory");
}

#[test]
fn answers_are_judged_under_their_memory() {
    let judge = |table: &str| piped(&format!("check --answers - {MEM0}"), table);
    judge("n,q,outcome,take\n3,3,lose,\n3,9,win,3\n3,0,win,3\n").exits(0);
    judge("n,q,outcome\n3,9,lose\n").exits(1).says("(3, 9)");
    judge("n,q,take\n3,1,1\n")
        .exits(1)
        .says("1 does not meet the condition k!=q");
    judge("n,q,take\n3,0,2\n").exits(1).says("taking 2 loses");
    judge("n,q,take\n3,0,inf\n")
        .exits(1)
        .says("no take wins, but one does");
    judge("n,least_take\n3,3\n").is_refused("only adds moves");
    for table in [
        "grundy --to 30",
        "outcomes --to 9 --grid",
        "remoteness --to 9 --format json",
    ] {
        let printed = fibnim(&format!("table {table} {MEM0}")).exits(0).stdout;
        let values = if table.contains("grid") {
            "--values outcome"
        } else {
            ""
        };
        piped(
            &format!("check --answers - --complete {values} {MEM0}"),
            printed,
        )
        .exits(0);
    }
    let usual = fibnim("table grundy --to 5 --format json").stdout;
    piped("check --answers - --allow k=1", usual)
        .is_refused("the file is for the condition k <= q");
}

#[test]
fn a_file_of_claims_names_its_condition() {
    let file = "let = ['odd(x) = x % 2 = 1']\n[[entry]]\nname = 'a'\nclaim = 'wins(n) <=> odd(n)'\nallow = 'odd(k)'\n";
    piped("prove --claims -", file)
        .exits(0)
        .says("lemmas: wins, in base 2");
    piped("check --claims -", file).exits(0).says("allow");
}

#[test]
fn a_table_compares_rules() {
    let rules = "--rule 2k --rule 'min(k, 3)' --to 2";
    let csv = fibnim(&format!("table wins(n) {rules}")).exits(0).stdout;
    assert_eq!(
        csv,
        "rule,pile,wins(n)\n2k,1,false\n2k,2,false\n\"min(k, 3)\",1,false\n\"min(k, 3)\",2,false\n"
    );
    let json = fibnim(&format!("table least-take {rules} --format json")).json();
    assert_eq!(json["rules"], serde_json::json!(["2k", "min(k, 3)"]));
    assert_eq!(
        json["rows"][3],
        serde_json::json!({"rule": "min(k, 3)", "pile": "2", "least_take": "2"})
    );
    assert_eq!(json["method"], "theory under 2k; theory under min(k, 3)");
    let counted = fibnim("table losing-openings --rule k --rule 3k --count 3").stdout;
    assert_eq!(
        counted,
        "rule,index,pile\nk,1,1\nk,2,2\nk,3,4\n3k,1,1\n3k,2,2\n3k,3,3\n"
    );
    fibnim("table n --rule k%2 --rule k --to 1 --format latex").says(r"\texttt{k\%2} & 1 & 1");
    fibnim("table n --rule -k+2*max(k,1) --rule k --to 1").says("\"'-k+2*max(k, 1)\",1,1");
    fibnim(&format!("table n {rules} --format bfile")).is_refused("give one rule");
    fibnim("table summands --rule 2k --rule k-1 --to 5").is_refused("the theory needs");
}

#[test]
fn a_move_shows_the_memory_that_the_rule_gives() {
    fibnim(&format!("solve 5:9 --moves {MEM0}")).says("take 5 leaves (0, 5)");
    fibnim("solve 9:3 --moves --allow k<=3 --rule k").says("take 2 leaves (7, 2)");
}

#[test]
fn a_table_of_states_says_which_memories_it_leaves_out() {
    // In Mem, every state with q > n is lost, and no other.
    let run = fibnim("table --where 'not wins(n, q)' --count 3 --allow k>=q --rule k").exits(0);
    for words in ["can also be 0 or above n", "among those with 1 ≤ q ≤ n"] {
        assert!(run.stderr.contains(words), "{run:?}");
    }
    let run = fibnim(&format!(
        "table --where 'not wins(n, n) and n < 3' --count 3 {MEM0}"
    ));
    assert!(run.stderr.contains("no other pile from 1 on"), "{run:?}");
}
