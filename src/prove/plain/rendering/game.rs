//! The rule and the condition of a game, as plain formulas.

use super::{Definitions, Frame, Prover, Rendered, Renderer, Setting};
use crate::Result;
use crate::expr::{Expression, Number, Scope, Typed};
use crate::prove::Lemmas;
use crate::prove::plain::cases::{Case, Quantity};
use crate::prove::plain::formula::{Formula, Function, Term, Variable};
use crate::prove::plain::linear::{Linear, Partial};

/// From the state (`pile`, `limit`), a `take` of 1 to `pile` stones is legal if it is `allowed`.
pub(crate) struct PlainGame {
    pub pile: Variable,
    pub limit: Variable,
    pub take: Variable,
    pub allowed: Formula,
    /// The limit that a legal take sets, if one term gives it.
    pub reply: Option<Term>,
    /// The same in any game: `sets` holds for just this value of `next`, if the take leaves a stone.
    pub next: Variable,
    pub sets: Formula,
}

impl PlainGame {
    /// The game must have lemmas, so that its formulas have values at every move.
    pub fn new(lemmas: &Lemmas) -> Result<Self> {
        // The formula of a game has no count and asks nothing, so it is the same for each prover.
        let (game, prover, evaluate) = (lemmas.game(), Prover::Walnut, None);
        let setting = Setting {
            prover,
            lemmas,
            evaluate,
        };
        let [pile, limit, take, next] = ["n", "q", "k", "m"].map(Variable::new);
        let left = Function::Subtract.of([&pile, &take].map(Term::from));
        let is_take = Term::ONE.at_most(Term::from(&take));
        let mut definitions = Definitions::default();
        let frame = |formula: &Expression| {
            let meanings = [Term::from(&take), left.clone(), Term::from(&limit)];
            Frame::new(&formula.text, meanings.map(Quantity::of))
        };

        let mut allowed = Term::from(&take).at_most(Term::from(&limit));
        if let Some(allow) = &game.allow {
            let formula = Expression::parse(&allow.to_string(), Scope::Allow)?;
            let Typed::Truth(truth) = &formula.root else {
                unreachable!("a condition is true or false")
            };
            let mut renderer = Renderer::new(setting, &mut definitions, frame(&formula));
            let condition = renderer.assuming(&is_take, |it| it.condition(truth));
            allowed = condition.map_err(|it| it.explain(&formula.text, ""))?.value;
        }

        // Where no take depends on q, the rule is never asked.
        let rule = game.heeds_memory().then(|| game.rule().to_string());
        let formula = Expression::parse(rule.as_deref().unwrap_or("0"), Scope::Rule)?;
        let mut renderer = Renderer::new(setting, &mut definitions, frame(&formula));
        let replies = renderer.assuming(&is_take, |it| it.replies(&formula, &left));
        let replies = replies.map_err(|it| it.explain(&formula.text, ""))?;
        let sets = replies
            .iter()
            .map(|it| it.applies_and(Term::from(&next).equals(it.value.clone())));
        Ok(Self {
            sets: sets.fold(Formula::FALSE, Formula::or),
            reply: match &replies[..] {
                [only] if only.premises.is_empty() => Some(only.value.clone()),
                _ => None,
            },
            pile,
            limit,
            take,
            allowed,
            next,
        })
    }
}

impl Renderer<'_> {
    /// A rule is rounded down. As a limit, what is `left` is as good as `inf`.
    fn replies(&mut self, rule: &Expression, left: &Term) -> Rendered<Vec<Case<Term>>> {
        let Typed::Term(term) = &rule.root else {
            unreachable!("a rule is a number")
        };
        let value = self.quantity(term)?;
        let value = self.rounded(value, Linear::floor)?;
        let replies = self.each_case(&[value], |this, only| {
            Ok(match only[0].constant() {
                Some(Number::Infinity) => Partial::total(left.clone()),
                _ => this.naturals(only).map(|mut it| it.remove(0)),
            })
        });
        Ok(replies?.value.0)
    }
}
