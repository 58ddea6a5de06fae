import Automata.Formula

/-!
# The first formulas

The order and the numerals are read off the digits. Every other relation starts as a *guess*: any
table at all is a formula for what it accepts, and an induction then shows what that is.
-/

namespace Automata

open Numeration

variable {ν : Numeration}

/-- The state is 1 while the highest difference so far makes the first number larger. -/
def Formula.le : Formula ν fun x => x 0 ≤ x 1 :=
  let A : Automaton :=
    ⟨[0, 1], fun s a => bif a.beq 1 then 1 else bif a.beq 2 then 0 else s, (·.beq 0)⟩
  ofAutomaton A fun w len valid => by
    induction len with
    | zero => simp [A, Automaton.run, value]
    | succ len ih =>
      have := value_lt (valid 0) len
      have := value_lt (valid 1) len
      rw [Automaton.run]
      generalize A.run w len = s at *
      cases h₀ : w 0 len <;> cases h₁ : w 1 len <;>
        simp [A, Column.letter, value, h₀, h₁, cond_eq_ite] at ih ⊢ <;> omega

/-! ## Numerals -/

/-- It counts the digits that agree with the bits of `bits`, of which there are `length`. -/
def spelling (bits length : Nat) : Automaton where
  vars := [0]
  next s a := bif s.ble length && a.beq (bits.testBit s).toNat then
    (bif s.beq length then s else s + 1) else length + 1
  accepts := (·.beq length)

theorem run_spelling {bits length} (w : Word) (len) : (spelling bits length).run w len =
    if ∀ i < len, w 0 i = bits.testBit (min i length) then min len length else length + 1 := by
  induction len with
  | zero => simp [Automaton.run]
  | succ len ih =>
    rw [Automaton.run, ih]
    simp only [spelling, Column.letter, Nat.forall_lt_succ_right, cond_eq_ite, Bool.and_eq_true,
      Nat.ble_eq, Nat.beq_eq]
    cases w 0 len <;> cases h : bits.testBit (min len length) <;> grind

theorem spelling_decides {bits length} (valid : ν.Valid bits.testBit)
    (zeros : ∀ i, length ≤ i → bits.testBit i = false)
    (tight : ∀ len < length, ν.worth len ≤ ν.value bits.testBit length) :
    (spelling bits length).Decides ν fun x => x 0 = ν.value bits.testBit length := by
  intro w len hw
  have capped (i) : bits.testBit (min i length) = bits.testBit i := by grind
  have whole (h : length ≤ len) : ν.value bits.testBit len = ν.value bits.testBit length := by
    rw [← value_add zeros (len - length)]; congr 1; omega
  rw [run_spelling]
  simp only [spelling, Nat.beq_eq, capped]
  constructor
  · intro h
    split at h
    · rw [value_congr ‹_›, whole (by omega)]
    · omega
  · intro h
    have long : length ≤ len := by have := value_lt (hw 0) len; have := tight len; omega
    rw [if_pos (value_inj (hw 0) valid (h.trans (whole long).symm))]
    omega

/-- The digits of `n` as bits, and what is left of it, by taking the largest worth first. It starts
from the place `i`, and needs no proof, since `Formula.numeral` tests what it gives. -/
def Numeration.spell (ν : Numeration) (n : Nat) : (fuel i : Nat) → Nat × Nat
  | 0, _ => (0, n)
  | fuel + 1, i =>
    bif n.blt (ν.worth i) then (0, n) else
    match ν.spell n fuel (i + 1) with
    | (bits, rest) =>
      bif rest.blt (ν.worth i) then (bits, rest) else (bits + 2 ^ i, rest - ν.worth i)

def Formula.numeral (n : Nat) : Formula ν fun x => x 0 = n :=
  let bits := (ν.spell n n 0).1
  let length := bif bits.beq 0 then 0 else bits.log2 + 1
  atom (spelling bits length)
    [.once (bits.blt (2 ^ length) && (ν.value bits.testBit length).beq n),
      ⟨length, fun i => (ν.worth i).ble n && !(ν.barred bits.testBit i && bits.testBit i)⟩]
    fun passed => by
      simp only [allPass_cons, Test.once_passes, Bool.and_eq_true, Nat.blt_eq, Nat.beq_eq] at passed
      obtain ⟨⟨short, spells⟩, digits, -⟩ := passed
      simp only [Test.Passes, Bool.and_eq_true, Nat.ble_eq] at digits
      have zeros (i) (h : length ≤ i) : bits.testBit i = false :=
        Nat.testBit_lt_two_pow (Nat.lt_of_lt_of_le short (Nat.pow_le_pow_right (by omega) h))
      have decides := spelling_decides (ν := ν) (fun i => by grind) zeros (by grind)
      rwa [spells] at decides

/-! ## Guesses -/

/-- The table accepts the digits of these numbers. -/
def Table.Accepts (T : Table) (ν : Numeration) (x : Env) : Prop :=
  ∃ (w : Word) (len : Nat), (∀ v, ν.Valid (w v)) ∧ (∀ v ∈ T.vars, ν.value (w v) len = x v) ∧
    T.accepts (T.run w len) = true

def Formula.guess (T : Table) : Formula ν (T.Accepts ν) :=
  atom T.toAutomaton (T.ignoresZeros :: T.closed ν) fun passed w len valid => by
    obtain ⟨zeros, closed⟩ := allPass_cons.1 passed
    refine ⟨fun h => ⟨w, len, valid, by simp, h⟩, fun ⟨w', len', valid', same, h⟩ => ?_⟩
    rw [← T.accepts_pad closed zeros valid len len', ← h,
      ← T.accepts_pad closed zeros valid' len' len,
      Nat.add_comm len' len]
    refine congrArg _ (Automaton.run_congr fun v hv => value_inj (valid v).pad (valid' v).pad ?_)
    rw [Word.pad, Word.pad, value_pad, Nat.add_comm, value_pad, same v hv]

/-- The pairs that a table accepts. -/
def Table.Pairs (T : Table) (ν : Numeration) (a b : Nat) : Prop := T.Accepts ν (cons a fun _ => b)

/-- The triples that a table accepts. -/
def Table.Triples (T : Table) (ν : Numeration) (a b c : Nat) : Prop :=
  T.Accepts ν (cons a (cons b fun _ => c))

def Formula.pairs (T : Table) : Formula ν fun x => T.Pairs ν (x 0) (x 1) :=
  ((guess T).rename (cons 0 fun _ => 1)).cast fun _ =>
    iff_of_eq (congrArg (T.Accepts ν) (funext fun | 0 | _ + 1 => rfl))

def Formula.triples (T : Table) : Formula ν fun x => T.Triples ν (x 0) (x 1) (x 2) :=
  ((guess T).rename (cons 0 (cons 1 fun _ => 2))).cast fun _ =>
    iff_of_eq (congrArg (T.Accepts ν) (funext fun | 0 | 1 | _ + 2 => rfl))

end Automata
