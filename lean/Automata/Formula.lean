import Automata.Product
import Automata.Projection

/-!
# Formulas, certificates and soundness

A `Formula ν P` writes the property `P` in first-order logic, from automata. A certificate holds a
table for each connective and quantifier. Wherever it came from, if its tests pass, its last table
decides `P`: that is `Formula.sound`.
-/

namespace Automata

inductive Formula (ν : Numeration) : (Env → Prop) → Type
  /-- An automaton that decides `P`, provided that some tests pass. -/
  | atom {P} (A : Automaton) (tests : List Test) (decides : AllPass tests → A.Decides ν P) :
    Formula ν P
  | cast {P Q} (φ : Formula ν P) (same : ∀ x, P x ↔ Q x) : Formula ν Q
  | rename {P} (φ : Formula ν P) (ρ : Nat → Nat) : Formula ν fun x => P fun v => x (ρ v)
  | not {P} (φ : Formula ν P) : Formula ν fun x => ¬ P x
  | connect {P Q} (op : Connective) (φ : Formula ν P) (ψ : Formula ν Q) :
    Formula ν fun x => op.onProp (P x) (Q x)
  | some {P} (φ : Formula ν P) : Formula ν fun x => ∃ y, P (cons y x)

/-- A table as it is built, and the smallest one that is equal to it. -/
structure Step where
  built : Table
  smallest : Table
  merged : Nat → Nat

/-- It has the shape of its formula. -/
inductive Certificate
  | none
  | product (step : Step) (left right : Nat → Nat) (ofLeft ofRight : Certificate)
  | projection (step : Step) (sets : Nat → List Nat) (ofBody : Certificate)

def Certificate.offer : Certificate → Automaton
  | product step .. | projection step .. => step.smallest.toAutomaton
  | none => ⟨[], fun _ _ => 0, fun _ => false⟩

def Step.tests (step : Step) (ν : Numeration) : List Test :=
  step.built.closed ν ++ step.built.shrinksTo step.smallest.toAutomaton step.merged

theorem Step.decides {step : Step} {ν P} (passed : AllPass (step.tests ν))
    (h : AllPass (step.built.closed ν) → step.built.Decides ν P) : step.smallest.Decides ν P :=
  have ⟨closed, shrinks⟩ := allPass_append.1 passed
  Table.decides_of_shrinksTo closed shrinks (h closed)

namespace Formula

variable {ν : Numeration} {P : Env → Prop}

/-- The automaton that a certificate offers for a formula. -/
def automaton {P} (φ : Formula ν P) (c : Certificate) : Automaton :=
  match φ with
  | atom A _ _ => A
  | cast φ _ => φ.automaton c
  | rename φ ρ => (φ.automaton c).rename ρ
  | not φ => (φ.automaton c).negate
  | connect .. | some _ => c.offer

/-- All that there is to check. -/
def tests {P} (φ : Formula ν P) (c : Certificate) : List Test :=
  match φ with
  | atom _ tests _ => tests
  | cast φ _ | rename φ _ | not φ => φ.tests c
  | connect op φ ψ =>
    if let .product step left right c d := c then
      step.tests ν ++ (step.built.joins op (φ.automaton c) (ψ.automaton d) left right ++
        (φ.tests c ++ ψ.tests d))
    else [.once false]
  | some φ =>
    if let .projection step sets c := c then
      step.tests ν ++ (step.built.projects ν (φ.automaton c) sets ++ φ.tests c)
    else [.once false]

theorem sound (φ : Formula ν P) : ∀ c, AllPass (φ.tests c) → (φ.automaton c).Decides ν P := by
  induction φ with
  | atom _ _ decides => exact fun _ => decides
  | cast _ same ih => exact fun c passed w len valid => (ih c passed w len valid).trans (same _)
  | rename _ ρ ih => exact fun c passed => (ih c passed).rename ρ
  | not _ ih => exact fun c passed => (ih c passed).negate
  | connect op φ ψ ihφ ihψ =>
    intro c passed
    cases c <;> simp [tests] at passed
    obtain ⟨shrinks, joins, left, right⟩ := passed
    exact Step.decides shrinks (Table.decides_of_joins · joins (ihφ _ left) (ihψ _ right))
  | some φ ih =>
    intro c passed
    cases c <;> simp [tests] at passed
    obtain ⟨shrinks, projects, body⟩ := passed
    exact Step.decides shrinks (Table.decides_of_projects · projects (ih _ body))

/-- The tests of a sentence, which is true if its automaton accepts the empty word. -/
def verdict (φ : Formula ν P) (c : Certificate) : List Test :=
  .once ((φ.automaton c).accepts 0) :: φ.tests c

theorem holds (φ : Formula ν P) (c : Certificate) (passed : AllPass (φ.verdict c)) :
    P fun _ => 0 :=
  have ⟨accepts, tests⟩ := allPass_cons.1 passed
  (φ.sound c tests (fun _ _ => false) 0 fun _ => Numeration.valid_zeros).1
    (Test.once_passes.1 accepts)

/-! ## Other forms -/

def ofAutomaton (A : Automaton) (decides : A.Decides ν P) : Formula ν P :=
  atom A [] fun _ => decides

def truth : Formula ν fun _ => True :=
  ofAutomaton ⟨[], fun _ _ => 0, fun _ => true⟩ fun _ _ _ => by simp

def falsehood : Formula ν fun _ => False := truth.not.cast (by simp)

def every (φ : Formula ν P) : Formula ν fun x => ∀ y, P (cons y x) := φ.not.some.not.cast (by simp)

/-- Puts the value of `f` into the variable 0. Here and below, inlining drops the functions from
compiled code, so they need not be computable. -/
@[macro_inline]
def substitute (f : Env → Nat) (graph : Formula ν fun x => x 0 = f fun v => x (v + 1))
    (φ : Formula ν P) : Formula ν fun x => P (cons (f x) x) :=
  (connect .and graph φ).some.cast (by simp [Connective.onProp, cons])

@[macro_inline]
def less (f g : Env → Nat) (φ : Formula ν fun x => g x ≤ f x) : Formula ν fun x => f x < g x :=
  φ.not.cast fun _ => Nat.not_le

@[macro_inline]
def symm (f g : Env → Nat) (φ : Formula ν fun x => g x = f x) : Formula ν fun x => f x = g x :=
  φ.cast fun _ => eq_comm

/-- The same, but its certificate ends in a smallest table. -/
def tabulated (φ : Formula ν P) : Formula ν P :=
  (connect .and φ truth).cast (by simp [Connective.onProp])

end Automata.Formula
