import Automata.Tests

/-!
# Connectives, and smaller automata

Both are checked in one way: the states of a table say where other automata are.
-/

namespace Automata

inductive Connective | and | or | implies | iff

def Connective.onBool : Connective → Bool → Bool → Bool
  | and, a, b => a && b
  | or, a, b => a || b
  | implies, a, b => !a || b
  | iff, a, b => a == b

def Connective.onProp : Connective → Prop → Prop → Prop
  | and, a, b => a ∧ b
  | or, a, b => a ∨ b
  | implies, a, b => a → b
  | iff, a, b => a ↔ b

namespace Table

variable (T : Table) (op : Connective) (A B : Automaton) (left right merged : Nat → Nat)

/-- The table runs `A` and `B` side by side: its state `s` is the pair `(left s, right s)`. -/
def joins : List Test :=
  ⟨T.size, fun s => T.accepts s == op.onBool (A.accepts (left s)) (B.accepts (right s))⟩ ::
    T.tracks A left ++ T.tracks B right

/-- `A` is the table with some of its states merged. -/
def shrinksTo : List Test :=
  ⟨T.size, fun s => A.accepts (merged s) == T.accepts s⟩ :: T.tracks A merged

variable {T op A B left right merged} {ν : Numeration} {P Q : Env → Prop}

theorem decides_of_joins (closed : AllPass (T.closed ν))
    (joins : AllPass (T.joins op A B left right))
    (hA : A.Decides ν P) (hB : B.Decides ν Q) : T.Decides ν fun x => op.onProp (P x) (Q x) := by
  simp only [Table.joins, allPass_cons, allPass_append] at joins
  obtain ⟨⟨answers, tracksA⟩, tracksB⟩ := joins
  intro w len valid
  have admits := admits closed valid
  rw [eq_of_beq (answers _ (admits len).1), ← run_tracked admits tracksA,
    ← run_tracked admits tracksB]
  simp only [← hA w len valid, ← hB w len valid]
  cases op <;> grind [Connective.onBool, Connective.onProp]

theorem decides_of_shrinksTo (closed : AllPass (T.closed ν))
    (shrinks : AllPass (T.shrinksTo A merged))
    (h : T.Decides ν P) : A.Decides ν P := by
  obtain ⟨answers, tracks⟩ := allPass_cons.1 shrinks
  intro w len valid
  rw [run_tracked (admits closed valid) tracks, eq_of_beq (answers _ (admits closed valid len).1)]
  exact h w len valid

end Automata.Table
