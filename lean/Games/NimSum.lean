/-! # The nim-sum -/

namespace Games

/-- The last bits add up to an even number, and the same holds of the halves. -/
theorem nim_sum {Guess : Nat → Nat → Nat → Prop}
    (step : ∀ a b c, Guess a b c ↔ a + b = 0 ∧ c = 0 ∨
      1 ≤ a + b ∧ (a + b + c) % 2 = 0 ∧ Guess (a / 2) (b / 2) (c / 2)) (a b c) :
    Guess a b c ↔ c = a ^^^ b := by
  rw [step]
  by_cases empty : a + b = 0
  · obtain ⟨rfl, rfl⟩ : a = 0 ∧ b = 0 := by omega
    simp
  · have := @Nat.xor_mod_two_eq_one a b
    rw [nim_sum step (a / 2), ← Nat.xor_div_two]
    omega
termination_by a + b

end Games
