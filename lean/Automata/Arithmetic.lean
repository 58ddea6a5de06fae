import Automata.Tactic

/-!
# Arithmetic

The successor comes from the order, and the adder is a guess that passes an induction. Multiples,
quotients and the rest are then formulas.
-/

namespace Automata

variable {ν : Numeration}

/-- The next number, in terms of the order alone. -/
abbrev Follows (b a : Nat) : Prop := a < b ∧ ∀ c, a < c → b ≤ c

theorem follows_iff {a b} : Follows b a ↔ b = a + 1 :=
  ⟨fun h => by have := h.2 (a + 1); omega, by grind⟩

class Adder (ν : Numeration) where
  add : Formula ν fun x => x 0 = x 1 + x 2

/-- `x + 0 = x` and `x + (y + 1) = (x + y) + 1` leave no choice. -/
@[reducible] def Adder.ofGuess (T : Table)
    (step : ∀ x y z, T.Triples ν x y z ↔
      y = 0 ∧ z = x ∨ ∃ w, (∃ v, T.Triples ν x v w ∧ Follows y v) ∧ Follows z w) : Adder ν where
  add := (by formula : Formula ν fun x => T.Triples ν (x 1) (x 2) (x 0)).cast fun x => by
    generalize x 0 = z, x 2 = y
    induction y generalizing z with
    | zero => rw [step]; simp [follows_iff]
    | succ y ih => rw [step]; simp [follows_iff, ih, Nat.add_assoc]

namespace Formula

variable [Adder ν]

@[automatic] def add : Formula ν fun x => x 0 = x 1 + x 2 := Adder.add

@[automatic] def sub : Formula ν fun x => x 0 = x 1 - x 2 :=
  (by formula : Formula ν fun x => x 1 = x 0 + x 2 ∨ x 0 = 0 ∧ x 1 ≤ x 2).cast (by grind)

@[automatic] def min : Formula ν fun x => x 0 = Min.min (x 1) (x 2) :=
  (by formula : Formula ν fun x => x 0 ≤ x 1 ∧ x 0 ≤ x 2 ∧ (x 1 ≤ x 0 ∨ x 2 ≤ x 0)).cast (by grind)

@[automatic] def max : Formula ν fun x => x 0 = Max.max (x 1) (x 2) :=
  (by formula : Formula ν fun x => x 1 ≤ x 0 ∧ x 2 ≤ x 0 ∧ (x 0 ≤ x 1 ∨ x 0 ≤ x 2)).cast (by grind)

/-- By doubling and adding. The kernel cannot run a recursion on `c / 2`, so it has `fuel`. -/
def timesWithin : (fuel c : Nat) → c ≤ fuel → Formula ν fun x => x 0 = c * x 1
  | 0, _, _ => (numeral 0).cast (by grind)
  | fuel + 1, c, _ =>
    if _ : c = 1 then eq.cast (by grind) else
    if _ : c = 2 then (by formula : Formula ν fun x => x 0 = x 1 + x 1).cast (by grind) else
    let shifted {c} (φ : Formula ν fun x => x 0 = c * x 1) := φ.rename (cons 0 fun _ => 2)
    if even : c % 2 = 0 then
      (substitute (c / 2 * · 1) (shifted (timesWithin fuel (c / 2) (by omega)))
        (add.rename (cons 1 fun _ => 0))).cast fun x => by
          simp only [cons, ← Nat.add_mul, show c / 2 + c / 2 = c by omega]
    else
      (substitute ((c - 1) * · 1) (shifted (timesWithin fuel (c - 1) (by omega)))
        (add.rename (cons 1 (cons 0 fun _ => 2)))).cast fun x => by
          simp only [cons, ← Nat.succ_mul, show (c - 1).succ = c by omega]

@[automatic] def times (c : Nat) : Formula ν fun x => x 0 = c * x 1 :=
  timesWithin c c (Nat.le_refl c)

theorem eq_div_iff {a b c : Nat} : a = b / c ↔ c = 0 ∧ a = 0 ∨ ∃ r, r < c ∧ b = c * a + r := by
  rcases Nat.eq_zero_or_pos c with rfl | positive
  · simp
  · rw [eq_comm, Nat.div_eq_iff positive, Nat.mul_comm]
    exact ⟨fun _ => .inr ⟨b - c * a, by omega⟩, by grind⟩

@[automatic] def quotient (c : Nat) : Formula ν fun x => x 0 = x 1 / c :=
  (by formula : Formula ν fun x => c = 0 ∧ x 0 = 0 ∨
    ∃ m, m = c * x 0 ∧ ∃ r, r < c ∧ x 1 = m + r).cast (by simp [eq_div_iff])

@[automatic] def remainder (c : Nat) : Formula ν fun x => x 0 = x 1 % c :=
  (by formula : Formula ν fun x =>
    ∃ m, (∃ a, m = c * a) ∧ (x 0 < c ∨ c = 0) ∧ x 1 = m + x 0).cast fun x => by
      constructor
      · rintro ⟨_, ⟨a, rfl⟩, small | rfl, h⟩
        · rw [h, Nat.mul_add_mod, Nat.mod_eq_of_lt small]
        · simp [h]
      · intro h
        have := Nat.mod_lt (x 1) (y := c)
        exact ⟨_, ⟨x 1 / c, rfl⟩, by omega, by rw [h, Nat.div_add_mod]⟩

end Automata.Formula
