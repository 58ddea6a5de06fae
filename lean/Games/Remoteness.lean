import Games.Rules

/-! # How long a game lasts -/

namespace Games.Rules

variable (R : Rules) (Wins : Nat → Nat → Prop) (Lasts : Nat → Nat → Nat → Prop)

/-- A take that a good player would consider: one that wins, if any does. -/
abbrev Good (n q k : Nat) : Prop := R.Legal n q k ∧ (Wins n q → ¬ Wins (n - k) (R.reply n q k))

/-- Some good take leaves a game that lasts `s` moves. -/
def Leaves (n q s : Nat) : Prop := ∃ k, R.Good Wins n q k ∧ Lasts (n - k) (R.reply n q k) s

/-- The winner leaves the shortest game, and the loser the longest. -/
abbrev Best (n q s : Nat) : Prop := R.Leaves Wins Lasts n q s ∧
  ∀ t, R.Leaves Wins Lasts n q t → (Wins n q → s ≤ t) ∧ (¬ Wins n q → t ≤ s)

variable {Wins Lasts}

open Classical in
theorem best_play {remoteness : Nat → Nat → Nat} {good : Nat → Nat → List Nat}
    (unfolds : ∀ n q, remoteness n q =
      let lengths := (good n q).map fun k => remoteness (n - k) (R.reply n q k) + 1
      (if Wins n q then lengths.min? else lengths.max?).getD 0)
    (mem_good : ∀ n q k, k ∈ good n q ↔ R.Good Wins n q k)
    (step : ∀ n q r, Lasts n q r ↔
      r = 0 ∧ (∀ k, ¬ R.Good Wins n q k) ∨ ∃ s, r = s + 1 ∧ R.Best Wins Lasts n q s) :
    ∀ n q r, Lasts n q r ↔ r = remoteness n q := by
  refine R.induction fun n q ih r => ?_
  rw [step, unfolds n q]
  generalize defined : (good n q).map _ = lengths
  have mem (r) : r ∈ lengths ↔ ∃ s, r = s + 1 ∧ R.Leaves Wins Lasts n q s := by
    simp only [← defined, List.mem_map, mem_good]
    constructor
    · rintro ⟨k, good, rfl⟩
      exact ⟨_, rfl, k, good, (ih k good.1 _).2 rfl⟩
    · rintro ⟨s, rfl, k, good, lasts⟩
      exact ⟨k, good, by rw [(ih k good.1 s).1 lasts]⟩
  have empty : (∀ k, ¬ R.Good Wins n q k) ↔ lengths = [] := by
    simp only [← defined, List.map_eq_nil_iff,
      List.eq_nil_iff_forall_not_mem (l := good n q), mem_good]
  have best : (∃ s, r = s + 1 ∧ R.Best Wins Lasts n q s) ↔
      (if Wins n q then lengths.min? else lengths.max?) = some r := by
    have all (P : Nat → Prop) : (∀ b ∈ lengths, P b) ↔ ∀ t, R.Leaves Wins Lasts n q t → P (t + 1) :=
      ⟨fun h t leaves => h _ ((mem _).2 ⟨t, rfl, leaves⟩), fun h b hb =>
        have ⟨t, same, leaves⟩ := (mem b).1 hb; same ▸ h t leaves⟩
    split <;> simp only [List.min?_eq_some_iff, List.max?_eq_some_iff, all] <;>
      cases r <;> simp [Best, *]
  rw [empty, best]
  cases lengths <;> dsimp only <;> split <;> simp [List.min?_cons, List.max?_cons, eq_comm]

end Games.Rules
