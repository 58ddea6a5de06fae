/-!
# Multiples of the golden ratio

`y ≤ φ·x` says that `y² ≤ x·y + x²`. As `φ = 1 + 1/φ`, a step of Euclid's algorithm turns that
comparison round, which gives an equation for a guess.
-/

namespace Games

/-- `y ≤ φ·x`. -/
def Under (y x : Nat) : Prop := y * y ≤ x * y + x * x

theorem phi_irrational (y x : Nat) (h : y * y = x * y + x * x) : x = 0 := by
  induction y using Nat.strongRecOn generalizing x with | _ y ih =>
  refine Decidable.byContradiction fun _ => ?_
  have square : 0 < x * x := Nat.mul_pos (by omega) (by omega)
  have larger : x < y := Nat.lt_of_not_le fun le => by have := Nat.mul_le_mul_right y le; omega
  obtain ⟨d, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_lt larger)
  have := ih x larger d (by grind)
  omega

theorem under_iff (y x) : Under y x ↔ y ≤ x ∨ 1 ≤ x ∧ ¬ Under x (y - x) := by
  by_cases le : y ≤ x
  · have := Nat.mul_le_mul_right y le
    grind [Under]
  · obtain ⟨d, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_not_le le)
    have := phi_irrational x d
    have : 0 < d * d := Nat.mul_pos (by omega) (by omega)
    rw [Nat.add_sub_cancel_left]
    rcases x with _ | x <;> grind [Under]

theorem le_floor_iff (y x) : y ≤ (x + Nat.sqrt (5 * x * x)) / 2 ↔ Under y x := by
  have le_sqrt (a b : Nat) : a ≤ b.sqrt ↔ a * a ≤ b :=
    ⟨fun h => Nat.le_trans (Nat.mul_le_mul h h) b.sqrt_le, fun h => Nat.le_of_lt_succ <|
      Nat.mul_self_lt_mul_self_iff.1 (Nat.lt_of_le_of_lt h b.lt_succ_sqrt)⟩
  by_cases le : 2 * y ≤ x
  · rw [under_iff]; omega
  · obtain ⟨d, sum⟩ := Nat.exists_eq_add_of_le (Nat.le_of_not_le le)
    have := le_sqrt d (5 * x * x)
    have : d * d + 4 * (x * y) = 4 * (y * y) + x * x := by grind
    grind [Under]

/-- The guess holds the pairs with `y ≤ φ·x`. The floor is the last such `y`. -/
theorem floor_phi {Guess : Nat → Nat → Prop}
    (step : ∀ y x, Guess y x ↔ y ≤ x ∨ 1 ≤ x ∧ ¬ Guess x (y - x)) (y x) :
    Guess y x ∧ ¬ Guess (y + 1) x ↔ y = (x + Nat.sqrt (5 * x * x)) / 2 := by
  have right (y x) : Guess y x ↔ Under y x := by
    induction y using Nat.strongRecOn generalizing x with | _ y ih =>
    rw [step, under_iff]
    by_cases le : y ≤ x
    · simp only [le, true_or]
    · rw [ih x (by omega)]
  rw [right, right, ← le_floor_iff, ← le_floor_iff]
  omega

end Games
