import Automata.Digits

/-!
# Automata, and what they mean

Variables are numbered, and an automaton reads one digit of each of its own at a time. Nothing is
asked of it on invalid digits, so to negate it is just to exchange accepting and rejecting.
-/

namespace Automata

/-- A value for every variable. -/
abbrev Env := Nat → Nat

/-- Puts `x` at the place 0, and moves the others up. -/
def cons (x : α) (others : Nat → α) : Nat → α
  | 0 => x
  | i + 1 => others i

/-- It starts in the state 0. Bit `j` of a letter is the digit of the variable `vars[j]`. -/
structure Automaton where
  vars : List Nat
  next : (state letter : Nat) → Nat
  accepts : (state : Nat) → Bool

/-- One digit of every variable. -/
abbrev Column := Nat → Bool

/-- The digits of every variable. -/
abbrev Word := Nat → Digits

/-- The letter that an automaton with these variables sees. -/
def Column.letter (column : Column) : List Nat → Nat
  | [] => 0
  | v :: vars => (column v).toNat + 2 * column.letter vars

/-- The state after the first digits of a word. -/
def Automaton.run (A : Automaton) (w : Word) : Nat → Nat
  | 0 => 0
  | len + 1 => A.next (A.run w len) (Column.letter (w · len) A.vars)

/-- On all valid digits, with any number of leading zeros, `A` tells whether `P` holds. -/
def Automaton.Decides (A : Automaton) (ν : Numeration) (P : Env → Prop) : Prop :=
  ∀ (w : Word) len, (∀ v, ν.Valid (w v)) →
    (A.accepts (A.run w len) = true ↔ P fun v => ν.value (w v) len)

theorem Column.letter_congr {c d : Column} {vars} (h : ∀ v ∈ vars, c v = d v) :
    c.letter vars = d.letter vars := by
  induction vars <;> grind [letter]

theorem Column.letter_zeros {c : Column} {vars} (h : ∀ v, c v = false) : c.letter vars = 0 := by
  induction vars <;> simp_all [letter]

theorem Column.letter_lt (c : Column) (vars) : c.letter vars < 2 ^ vars.length := by
  induction vars with
  | nil => simp [letter]
  | cons v vars ih => have := (c v).toNat_lt; simp only [letter, List.length_cons]; omega

theorem Column.letter_and {c d : Column} (apart : ∀ v, c v = true → d v = false) (vars) :
    c.letter vars &&& d.letter vars = 0 := by
  induction vars with
  | nil => simp [letter]
  | cons v vars ih =>
    refine Nat.eq_of_testBit_eq fun i => ?_
    have half (b : Bool) (a) : (b.toNat + 2 * a) / 2 = a := by have := b.toNat_lt; omega
    cases i with
    | zero => have := apart v; cases _ : c v <;> simp_all [letter]
    | succ i => rw [Nat.testBit_succ, Nat.and_div_two, letter, letter, half, half, ih]; simp

/-- The digits that make up a letter over these variables. -/
def Column.ofLetter (vars : List Nat) (letter : Nat) : Column :=
  fun v => Nat.beq (Nat.mod (Nat.shiftRight letter (vars.idxOf v)) 2) 1

theorem Column.ofLetter_letter (c : Column) {vars v} (mem : v ∈ vars) :
    ofLetter vars (c.letter vars) v = c v := by
  have bit (vars a) : ofLetter vars a v = a.testBit (vars.idxOf v) := by
    rw [Bool.eq_iff_iff, ofLetter, Nat.beq_eq]
    simp [Nat.testBit, show ∀ a b : Nat, a.mod b = a % b from fun _ _ => rfl]
  rw [bit]
  induction vars with
  | nil => nomatch mem
  | cons u vars ih =>
    have half : ((c u).toNat + 2 * c.letter vars) / 2 = c.letter vars := by
      have := (c u).toNat_lt; omega
    by_cases first : u = v
    · cases h : c v <;> simp [letter, first, h]
    · simp [letter, List.idxOf_cons, beq_false_of_ne first, Nat.testBit_succ, half, ih (by grind)]

/-- The first digits of a word, and then zeros. -/
def Word.pad (w : Word) (len : Nat) : Word := fun v => (w v).push len false

namespace Automaton

variable {A : Automaton} {ν : Numeration} {P : Env → Prop} {w : Word} {len : Nat}

theorem run_congr {w' : Word} (h : ∀ v ∈ A.vars, ∀ i < len, w v i = w' v i) :
    A.run w len = A.run w' len := by
  induction len with
  | zero => rfl
  | succ len ih => rw [run, run, ih (by grind), Column.letter_congr (d := (w' · len)) (by grind)]

theorem run_pad : A.run (w.pad len) len = A.run w len := run_congr fun _ _ _ h => if_pos h

theorem run_pad_succ {more} :
    A.run (w.pad len) (len + (more + 1)) = A.next (A.run (w.pad len) (len + more)) 0 := by
  rw [← Nat.add_assoc, run, Column.letter_zeros (by simp [Word.pad, Digits.push]; omega)]

def negate (A : Automaton) : Automaton := { A with accepts := fun state => !A.accepts state }

theorem Decides.negate (h : A.Decides ν P) : A.negate.Decides ν (¬ P ·) := by
  intro w len valid
  have same : A.negate.run w len = A.run w len := by
    induction len with
    | zero => rfl
    | succ len ih => rw [run, run, ih]; rfl
  rw [same]
  simp [Automaton.negate, ← h w len valid]

def rename (A : Automaton) (ρ : Nat → Nat) : Automaton := { A with vars := A.vars.map ρ }

theorem Decides.rename (h : A.Decides ν P) (ρ) :
    (A.rename ρ).Decides ν fun x => P fun v => x (ρ v) := by
  intro w len valid
  have letter (c : Column) (vars : List Nat) :
      c.letter (vars.map ρ) = Column.letter (fun v => c (ρ v)) vars := by
    induction vars <;> simp_all [Column.letter]
  have same : (A.rename ρ).run w len = A.run (fun v => w (ρ v)) len := by
    induction len with
    | zero => rfl
    | succ len ih => rw [run, run, ih]; simp [Automaton.rename, letter]
  rw [same]
  exact h _ len fun _ => valid _

end Automata.Automaton
