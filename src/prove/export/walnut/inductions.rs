//! The inductions of the lemmas. Each `eval` is the equation that the rules of play give for a lemma.

use super::script::Script;
use crate::Result;
use crate::prove::induction::guesses_moves;
use crate::prove::plain::{PlainGame, Symbols, Term};
use crate::prove::{Lemma, Lemmas};
use crate::search::GrundyValue;

/// The take k from the state (n, q), in Walnut's words.
struct Move {
    allowed: String,
    stuck: String,
    /// The next limit, unless it takes the definition `sets` to give it.
    reply: Option<String>,
    /// Whether a larger limit only adds moves, and the reply does not depend on it.
    is_plain: bool,
}

const FITS: &str = "k>=1 & k<=n";

impl Move {
    /// `lemma` holds of the state that the take leaves, and of any `more` arguments.
    fn leaves(&self, lemma: &str, more: &str) -> String {
        match &self.reply {
            Some(reply) => format!("$.{lemma}(n-k,{reply}{more})"),
            None => format!("(Em $.sets(k,m,n,q) & $.{lemma}(n-k,m{more}))"),
        }
    }
}

impl Script {
    /// Walnut should call each `eval` TRUE.
    pub fn inductions(&mut self, lemmas: &Lemmas) -> Result<()> {
        let step = self.moves(lemmas)?;
        for (lemma, proved) in lemmas.all() {
            self.load(&lemma.to_string(), &proved.automaton);
            let equation = match lemma {
                Lemma::Wins => wins(&step, lemmas),
                Lemma::LeastTake => self.least_take(&step),
                Lemma::Remoteness => self.remoteness(&step),
                Lemma::TwoPiles => two_piles(&step),
                Lemma::Grundy(value) => self.grundy_value(value, &step, lemmas),
            };
            if let (Lemma::Grundy(value), Some(guess)) = (lemma, &proved.moves_to_it) {
                self.load(&guess_for(value, lemmas), guess);
            }
            let set = self.set_of(lemma, lemmas);
            let about = format!(
                "{}{lemma} accepts {set}. By induction, nothing else satisfies this equation.",
                self.prefix
            );
            self.eval(&format!("{lemma}_induction"), &equation, &about);
        }
        Ok(())
    }

    fn moves(&mut self, lemmas: &Lemmas) -> Result<Move> {
        let (game, plain) = (lemmas.game(), PlainGame::new(lemmas)?);
        for symbol in &Symbols::of([&plain.allowed, &plain.sets]).0 {
            self.define(symbol)?;
        }
        let variables = [&plain.take, &plain.pile, &plain.limit, &plain.next].map(Clone::clone);
        self.bindings.bind_all(&variables);
        let (mut allowed, mut stuck) = ("k<=q".to_owned(), "(n=0 | q=0)".to_owned());
        if game.allow.is_some() {
            let condition = self.over(&variables[..3], &plain.allowed)?;
            self.def(
                "allowed",
                &condition,
                "The state (n, q) allows a take of k, if 1 <= k <= n.",
            );
            allowed = "$.allowed(k,n,q)".into();
            stuck = format!("(~(Ek {FITS} & {allowed}))");
        }
        let reply = match plain.reply.as_ref().filter(|_| guesses_moves(game)) {
            Some(reply) => self.simple_term(reply)?,
            None => None,
        };
        if reply.is_none() {
            let is_last = Term::from(&plain.take).equals((&plain.pile).into());
            let ends = is_last
                .clone()
                .and(Term::from(&plain.next).equals(Term::ZERO));
            let sets = self.over(&variables, &ends.or((!is_last).and(plain.sets)))?;
            self.def("sets", &sets, "A take of k from (n, q) sets the limit m. The rule is not asked after the last stone.");
            let is_total = format!("Ak,n,q ({FITS} & {allowed}) => (Em $.sets(k,m,n,q))");
            self.eval("rule_has_value", &is_total, "Every legal take sets one.");
        }
        self.bindings.release(variables.len());
        Ok(Move {
            allowed,
            stuck,
            reply,
            is_plain: !game.has_memory(),
        })
    }

    /// A take or a length that does not depend on the limit is defined without it.
    fn define_for_takes(&mut self, name: &str, formula: &str, about: &str, step: &Move) {
        match step.reply {
            None if step.is_plain => self.def(name, &format!("Eq q=n & {formula}"), about),
            Some(_) | None => self.def(name, formula, about),
        };
    }

    fn least_take(&mut self, step: &Move) -> String {
        let winning = format!("{FITS} & ~{}", step.leaves("wins", ""));
        self.define_for_takes("winning", &winning, "To take k from n wins.", step);
        "An,t $.least_take(n,t) <=> ($.winning(t,n) & ~(Ek k<t & $.winning(k,n)))".into()
    }

    fn remoteness(&mut self, step: &Move) -> String {
        let lasting = format!("{FITS} & {}", step.leaves("remoteness", ",r"));
        self.define_for_takes(
            "lasting",
            &lasting,
            "A take of k leaves a game of r moves.",
            step,
        );
        let (lasting, shortcut, why) = match step.is_plain {
            true => (
                "$.lasting(k,n,r)",
                " & ~$.wins(n,k)",
                " Then (n, k) is lost too, and to say so keeps the automata small.",
            ),
            false => ("$.lasting(k,n,q,r)", "", ""),
        };
        let Move { allowed, stuck, .. } = step;
        let to_win = format!("Ek {allowed} & {lasting} & ~{}", step.leaves("wins", ""));
        self.def(
            "to_win",
            &to_win,
            "A winning move from (n, q) leaves a game of r moves.",
        );
        let to_lose = format!("~$.wins(n,q) & (Ek {allowed} & {lasting}{shortcut})");
        self.def(
            "to_lose",
            &to_lose,
            &format!("(n, q) is lost, and a move leaves a game of r moves.{why}"),
        );
        self.def(
            "quickest",
            "$.to_win(n,q,r) & ~(Es s<r & $.to_win(n,q,s))",
            "The winner leaves the shortest game.",
        );
        self.def(
            "slowest",
            "$.to_lose(n,q,r) & ~(Es s>r & $.to_lose(n,q,s))",
            "The loser leaves the longest.",
        );
        format!(
            "An,q,r $.remoteness(n,q,r) <=> (({stuck} & r=0) | (Es r=s+1 & ($.quickest(n,q,s) | $.slowest(n,q,s))))"
        )
    }

    pub fn define_at_least(&mut self, value: GrundyValue) -> String {
        let formula = match value.checked_sub(1) {
            Some(below) => format!("$.at_least_{below}(n,q) & ~$.grundy_{below}(n,q)"),
            None => "n=n & q=q".into(),
        };
        let about = format!("The Grundy value of (n, q) is at least {value}.");
        self.def(&format!("at_least_{value}"), &formula, &about)
    }

    fn grundy_value(&mut self, value: GrundyValue, step: &Move, lemmas: &Lemmas) -> String {
        self.define_at_least(value);
        let (lemma, guess) = (Lemma::Grundy(value), guess_for(value, lemmas));
        let (at_least, leaves) = (
            format!("$.at_least_{value}"),
            step.leaves(&lemma.to_string(), ""),
        );
        let by_move = format!("(Ek {FITS} & {} & {leaves})", step.allowed);
        // Where a larger limit only adds a move, the limit is that one take.
        let (limit, right_side) = match (guesses_moves(lemmas.game()), &step.reply) {
            (true, Some(_)) => (
                "k",
                format!("(k>=1 & ($.{guess}(n,k-1) | (k<=n & {leaves})))"),
            ),
            (true, None) => ("q", by_move),
            (false, _) => ("q", format!("({at_least}(n,q) & {by_move})")),
        };
        let state = format!("(n,{limit})");
        let meaning = format!("$.{lemma}{state} <=> ({at_least}{state} & ~$.{guess}{state})");
        format!("An,{limit} (({meaning}) & ($.{guess}{state} <=> {right_side}))")
    }

    /// What the automaton of `lemma` accepts.
    fn set_of(&self, lemma: Lemma, lemmas: &Lemmas) -> String {
        match lemma {
            Lemma::Wins => "the states (n, q) from which the player to move wins".into(),
            Lemma::LeastTake => "each pile n with its least winning take t, if it has one".into(),
            Lemma::Remoteness => "each state (n, q) with its remoteness r".into(),
            Lemma::TwoPiles => "the piles a and b that lose under the shared limit q".into(),
            Lemma::Grundy(value) => {
                let (prefix, guess) = (&self.prefix, guess_for(value, lemmas));
                let has = match guesses_moves(lemmas.game()) {
                    true => "a move to it",
                    false => "a larger one",
                };
                format!(
                    "the states with the Grundy value {value}, and {prefix}{guess} those with {has}"
                )
            }
        }
    }
}

/// The name of the guess behind a Grundy value.
fn guess_for(value: GrundyValue, lemmas: &Lemmas) -> String {
    match guesses_moves(lemmas.game()) {
        true => format!("move_to_{value}"),
        false => format!("above_{value}"),
    }
}

fn wins(step: &Move, lemmas: &Lemmas) -> String {
    let unmoved = lemmas
        .game()
        .is_misere()
        .then(|| format!("{} | ", step.stuck));
    let by_move = format!(
        "(Ek {FITS} & {} & ~{})",
        step.allowed,
        step.leaves("wins", "")
    );
    format!(
        "An,q $.wins(n,q) <=> ({}{by_move})",
        unmoved.unwrap_or_default()
    )
}

/// Only a linear rule has this lemma.
fn two_piles(step: &Move) -> String {
    let reply = step.reply.as_deref().expect("a linear rule is a term");
    let leaves =
        |pile, after| format!("(Ek k>=1 & k<={pile} & k<=q & $.two_piles({after},{reply}))");
    format!(
        "Aa,b,q $.two_piles(a,b,q) <=> ~({} | {})",
        leaves("a", "a-k,b"),
        leaves("b", "a,b-k")
    )
}
