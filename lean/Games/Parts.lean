import Automata.Adders

/-!
# The parts of a number

To take the largest worth that fits, again and again, finds the ones among the digits of a number.
So an automaton finds its `i`-th smallest part by counting ones.
-/

namespace Games

open Automata Numeration

variable {ν : Numeration}

/-- `parts len n` splits `n` greedily into the first `len` worths, the smallest first. -/
structure IsGreedy (ν : Numeration) (parts : Nat → Nat → List Nat) : Prop where
  zero : ∀ n, parts 0 n = []
  succ : ∀ len n, parts (len + 1) n =
    if ν.worth len ≤ n then parts len (n - ν.worth len) ++ [ν.worth len] else parts len n

theorem worth_eq_fib {fib : Nat → Nat} (first : fib 0 = 1) (second : fib 1 = 2)
    (unfolds : ∀ i, fib (i + 2) = fib (i + 1) + fib i) : ∀ i, zeckendorf.worth i = fib i
  | 0 => first.symm
  | 1 => second.symm
  | i + 2 => by
    simp [worth_add_two, unfolds, isSparse, worth_eq_fib first second unfolds]

theorem worth_eq_two_pow : ∀ i, binary.worth i = 2 ^ i
  | 0 | 1 => rfl
  | i + 2 => by rw [worth_add_two, worth_eq_two_pow (i + 1)]; simp [isSparse]; grind

namespace IsGreedy

variable {parts : Nat → Nat → List Nat} (h : IsGreedy ν parts)
include h

theorem of_digits {x} (valid : ν.Valid x) (len) : parts (len + 1) (ν.value x (len + 1)) =
    parts len (ν.value x len) ++ if x len then [ν.worth len] else [] := by
  have := value_lt valid len
  rw [h.succ, value]
  cases x len <;> simp <;> omega

theorem enough {len n} (small : n < ν.worth len) : parts len n = parts n n := by
  have more {len} (small : n < ν.worth len) (extra) : parts (len + extra) n = parts len n := by
    induction extra with
    | zero => rfl
    | succ extra ih =>
      have := ν.worth_mono (Nat.le_add_right len extra)
      rw [← Nat.add_assoc, h.succ, if_neg (by omega), ih]
  rw [← more small n, Nat.add_comm, more (lt_worth n)]

theorem mem {len n p} (mem : p ∈ parts len n) : ∃ i < len, p = ν.worth i := by
  induction len generalizing n with
  | zero => simp [h.zero] at mem
  | succ len ih => rw [h.succ] at mem; grind

omit h in
/-- Up to `i` its state counts the ones of the first number, while the second is still 0. It is
`i + 1` once the next one has been found in both, and `i + 2` if it is too late for that. -/
def finder (i : Nat) : Automaton where
  vars := [0, 1]
  next s a :=
    bif s.blt i then (bif a.ble 1 then s + a else i + 2)
    else bif s.beq i then (bif a.beq 0 then i else bif a.beq 3 then i + 1 else i + 2)
    else bif a.ble 1 then s else i + 2
  accepts := (·.beq (i + 1))

theorem run_finder (i) (w : Word) (valid : ∀ v, ν.Valid (w v)) (len) :
    let (found, p) := (parts len (ν.value (w 0) len), ν.value (w 1) len)
    (finder i).run w len =
      if p = 0 ∧ found.length ≤ i then found.length
      else if found[i]? = some p then i + 1 else i + 2 := by
  induction len with
  | zero => simp [Automaton.run, h.zero, value]
  | succ len ih =>
    have bounds (p) (mem : (parts len (ν.value (w 0) len))[i]? = some p) :
        0 < p ∧ p < ν.worth len := by
      obtain ⟨j, early, rfl⟩ := h.mem (List.mem_of_getElem? mem)
      have := ν.worth_step j
      have := ν.worth_mono (show j + 1 ≤ len from early)
      omega
    have small := value_lt (valid 1) len
    dsimp only at ih ⊢
    rw [Automaton.run, ih, h.of_digits (valid 0), value]
    generalize parts len _ = found at bounds
    generalize ν.value (w 1) len = p at small
    clear ih
    simp only [finder, Column.letter, cond_eq_ite, Nat.blt_eq, Nat.ble_eq, Nat.beq_eq]
    cases w 0 len <;> cases w 1 len <;> simp <;> grind (splits := 20)

/-- The second number is the part at the place `i` of the first. -/
def part (i : Nat) : Formula ν fun x => (parts (x 0) (x 0))[i]? = some (x 1) :=
  .ofAutomaton (finder i) fun w len valid => by
    have state := h.run_finder i w valid len
    have positive (p) (mem : (parts len (ν.value (w 0) len))[i]? = some p) : 0 < p := by
      obtain ⟨j, -, rfl⟩ := h.mem (List.mem_of_getElem? mem)
      exact Nat.zero_lt_of_lt (lt_worth j)
    dsimp only at state ⊢
    rw [state, ← h.enough (value_lt (valid 0) len)]
    simp only [finder, Nat.beq_eq]
    grind

theorem own_part_iff {n} : (parts n n)[0]? = some n ↔ ∃ i, n = ν.worth i := by
  refine ⟨fun first => (h.mem (List.mem_of_getElem? first)).imp fun _ => And.right, ?_⟩
  rintro ⟨i, rfl⟩
  rw [← h.enough (worth_step i).2.1, h.succ, if_pos (Nat.le_refl _), Nat.sub_self,
    h.enough (Nat.zero_lt_of_lt (lt_worth i)), h.zero]
  rfl

/-- The number is 0, or what one digit is worth. -/
def isWorth : Formula ν fun x => x 0 = 0 ∨ ∃ i, x 0 = ν.worth i :=
  (Formula.connect .or (.numeral 0) ((h.part 0).rename fun _ => 0)).cast fun _ =>
    or_congr .rfl h.own_part_iff

end Games.IsGreedy
