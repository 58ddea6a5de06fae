/-!
# Digits

Automata read numbers in base 2 or in Zeckendorf digits, the least digit first. All that the rest
needs is that every number has digits (`exists_digits`), and only one set of them (`value_inj`).
-/

namespace Automata

inductive Numeration
  | binary
  /-- The digits are worth 1, 2, 3, 5, 8, …, and no two ones are adjacent. -/
  | zeckendorf

/-- An endless row of digits, of which only the first few count. -/
abbrev Digits := Nat → Bool

/-- The first `len` digits of `x`, then `b`, then zeros. -/
def Digits.push (x : Digits) (len : Nat) (b : Bool) : Digits :=
  fun i => if i < len then x i else i == len && b

namespace Numeration

variable (ν : Numeration)

/-- Whether a one must be followed by a zero. -/
def isSparse : Numeration → Bool
  | binary => false
  | zeckendorf => true

/-- What a digit and the next are worth. In pairs, this takes linear time. -/
def worths : Nat → Nat × Nat
  | 0 => (1, 2)
  | i + 1 => match worths i with | (low, high) => (high, high + bif ν.isSparse then low else high)

def worth (i : Nat) : Nat := (ν.worths i).1

/-- Whether the digit before it forbids a one at this place. -/
def barred (x : Digits) : Nat → Bool
  | 0 => false
  | i + 1 => ν.isSparse && x i

def Valid (x : Digits) : Prop := ∀ i, ν.barred x i = true → x i = false

/-- The number that the first digits of `x` spell. -/
def value (x : Digits) : Nat → Nat
  | 0 => 0
  | len + 1 => value x len + if x len then ν.worth len else 0

variable {ν} {x y : Digits} {len : Nat}

@[simp] theorem worth_zero : ν.worth 0 = 1 := rfl
@[simp] theorem worth_one : ν.worth 1 = 2 := rfl

theorem worth_add_two (i) :
    ν.worth (i + 2) = ν.worth (i + 1) + if ν.isSparse then ν.worth i else ν.worth (i + 1) := by
  cases ν <;> rfl

theorem worth_step (i) : i < ν.worth i ∧ ν.worth i < ν.worth (i + 1) ∧
    ν.worth (i + 1) ≤ 2 * ν.worth i := by
  induction i with
  | zero => simp
  | succ i ih => rw [worth_add_two]; grind

theorem lt_worth (i) : i < ν.worth i := (worth_step i).1

theorem worth_mono {i j} (h : i ≤ j) : ν.worth i ≤ ν.worth j := by
  induction h with
  | refl => exact Nat.le_refl _
  | step _ ih => exact Nat.le_trans ih (Nat.le_of_lt (worth_step _).2.1)

theorem valid_zeros : ν.Valid fun _ => false := fun _ _ => rfl

theorem Valid.push {b} (h : ν.Valid x) (free : b = true → ν.barred x len = false) :
    ν.Valid (x.push len b) := by
  intro i
  have := h i
  cases i <;> grind [Digits.push, barred]

theorem Valid.pad (h : ν.Valid x) : ν.Valid (x.push len false) := h.push (by simp)

theorem value_congr (h : ∀ i < len, x i = y i) : ν.value x len = ν.value y len := by
  induction len <;> grind [value]

theorem value_push {b} : ν.value (x.push len b) len = ν.value x len :=
  value_congr (by grind [Digits.push])

/-- Leading zeros are worth nothing. -/
theorem value_add (zeros : ∀ i, len ≤ i → x i = false) (more) :
    ν.value x (len + more) = ν.value x len := by
  induction more with
  | zero => rfl
  | succ more ih => rw [← Nat.add_assoc, value, ih, zeros _ (by omega)]; rfl

theorem value_pad (more) : ν.value (x.push len false) (len + more) = ν.value x len := by
  rw [value_add (by grind [Digits.push]), value_push]

/-- A digit is worth more than all below it, so the highest difference orders two numbers. -/
theorem value_lt (h : ν.Valid x) : ∀ len, ν.value x len < ν.worth len
  | 0 => by simp [value]
  | 1 => by simp only [value, worth_zero, worth_one]; grind
  | len + 2 => by
    have := value_lt h len
    have := value_lt h (len + 1)
    have := h (len + 1)
    rw [worth_add_two]
    grind [value, barred]

theorem value_inj (hx : ν.Valid x) (hy : ν.Valid y) (h : ν.value x len = ν.value y len) :
    ∀ i < len, x i = y i := by
  induction len with
  | zero => simp
  | succ len ih =>
    have := value_lt hx len
    have := value_lt hy len
    have top : x len = y len := by grind [value]
    have := ih (by grind [value])
    grind

theorem exists_digits (len) : ∀ n < ν.worth len, ∃ x, ν.Valid x ∧ ν.value x len = n := by
  induction len with
  | zero => exact fun n h => ⟨_, valid_zeros, by simp_all [value]⟩
  | succ len ih =>
    intro n h
    by_cases small : n < ν.worth len
    · obtain ⟨x, valid, spells⟩ := ih n small
      exact ⟨x.push len false, valid.pad, (value_pad 1).trans spells⟩
    · obtain ⟨x, valid, spells⟩ := ih (n - ν.worth len) (by have := @worth_step ν len; omega)
      refine ⟨x.push len true, valid.push ?_, ?_⟩
      · cases len with
        | zero => simp [barred]
        | succ len => rw [worth_add_two] at h; grind [barred, value]
      · rw [value, value_push]
        grind [Digits.push]

end Automata.Numeration
