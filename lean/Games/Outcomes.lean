import Games.Rules

/-! # Who wins -/

namespace Games.Rules

variable (R : Rules)

/-- Some move leaves a state that is not among `Wins`. -/
abbrev CanLeave (Wins : Nat → Nat → Prop) (n q : Nat) : Prop :=
  ∃ k, R.Legal n q k ∧ ¬ Wins (n - k) (R.reply n q k)

variable {Wins Guess : Nat → Nat → Prop}

theorem normal_play (unfolds : ∀ n q, Wins n q ↔ R.CanLeave Wins n q)
    (step : ∀ n q, Guess n q ↔ R.CanLeave Guess n q) : ∀ n q, Guess n q ↔ Wins n q :=
  R.induction fun n q ih => by rw [step, unfolds]; grind

theorem misere_play (unfolds : ∀ n q, Wins n q ↔ (∀ k, ¬ R.Legal n q k) ∨ R.CanLeave Wins n q)
    (step : ∀ n q, Guess n q ↔ (∀ k, ¬ R.Legal n q k) ∨ R.CanLeave Guess n q) :
    ∀ n q, Guess n q ↔ Wins n q :=
  R.induction fun n q ih => by rw [step, unfolds]; grind

/-- For two piles that share one limit. The guess holds the positions that are lost. -/
theorem two_piles {Wins Lost : Nat → Nat → Nat → Prop}
    (unfolds : ∀ a b q, Wins a b q ↔ R.CanLeave (Wins · b ·) a q ∨ R.CanLeave (Wins a) b q)
    (step : ∀ a b q, ¬ Lost a b q ↔ R.CanLeave (¬ Lost · b ·) a q ∨ R.CanLeave (¬ Lost a · ·) b q)
    (a b q) : ¬ Lost a b q ↔ Wins a b q := by
  induction a using Nat.strongRecOn generalizing b q with | _ a first =>
  induction b using Nat.strongRecOn generalizing q with | _ b second =>
  rw [step, unfolds]
  refine or_congr (exists_congr fun k => and_congr_right fun legal => not_congr ?_)
    (exists_congr fun k => and_congr_right fun legal => not_congr ?_)
  · exact first _ (R.shrinks legal) ..
  · exact second _ (R.shrinks legal) _

end Games.Rules
