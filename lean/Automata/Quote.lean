import Lean
import Automata.Formula

/-!
# Writing a certificate down for the kernel

The kernel has no arrays, but it is quick with large numerals. So a row of numbers becomes a
balanced tree, whose leaves each pack many of them into one numeral. Nothing here is trusted.
-/

namespace Automata

open Lean

inductive Tree (α : Type)
  | leaf (content : α)
  | node (pivot : Nat) (below above : Tree α)

noncomputable def Tree.leafOf {α} (tree : Tree α) (i : Nat) : α :=
  Tree.rec id (fun pivot _ _ below above => Bool.rec below above (Nat.ble pivot i)) tree

def Tree.leafOf.compiled {α} (tree : Tree α) (i : Nat) : α :=
  match tree with
  | leaf content => content
  | node pivot below above => bif Nat.ble pivot i then compiled above i else compiled below i

@[csimp] theorem Tree.leafOf_eq : @leafOf = @leafOf.compiled := by
  funext α tree i
  induction tree with
  | leaf => rfl
  | node pivot _ _ below above =>
    rw [leafOf.compiled, ← below, ← above, leafOf]; dsimp only; cases Nat.ble pivot i <;> rfl

/-- A tree with the leaves from `first` to `last`, each of which serves `span` entries. -/
partial def quoteTree (type : Expr) (span : Nat) (leaf : Nat → Expr) (first last : Nat) : Expr :=
  if first ≥ last then mkApp2 (mkConst ``Tree.leaf) type (leaf first) else
  let middle := (first + last) / 2
  mkApp4 (mkConst ``Tree.node) type (mkRawNatLit ((middle + 1) * span))
    (quoteTree type span leaf first middle) (quoteTree type span leaf (middle + 1) last)

/-- One number that holds `count` entries of `width` bits. -/
def pack (width count : Nat) (entry : Nat → Nat) : Nat :=
  count.foldRev (fun i _ above => entry i + above <<< width) 0

def quoteUnpacking (packed : Expr) (width : Nat) (i : Expr) : Expr :=
  let place := mkApp2 (mkConst ``Nat.mul) (mkRawNatLit width) i
  mkApp2 (mkConst ``Nat.land) (mkApp2 (mkConst ``Nat.shiftRight) packed place)
    (mkRawNatLit (2 ^ width - 1))

/-- The entry `i` of a row. A leaf has a kilobyte, since each look at it makes a copy. -/
def quoteEntry (size : Nat) (row : Nat → Nat) (i : Expr) : Expr :=
  let width := (size.fold (fun i _ most => max most (row i)) 1).log2 + 1
  let span := 8192 / width + 1
  let leaf j := mkRawNatLit (pack width (min span (size - span * j)) fun i => row (span * j + i))
  if size ≤ span then quoteUnpacking (leaf 0) width i else
  let tree := quoteTree Nat.mkType span leaf 0 ((size - 1) / span)
  quoteUnpacking (mkApp3 (mkConst ``Tree.leafOf) Nat.mkType tree i) width
    (mkApp2 (mkConst ``Nat.mod) i (mkRawNatLit span))

/-- A function of the number that `body` calls `.bvar 0`. -/
def quoteFunction (body : Expr) : Expr := .lam `i Nat.mkType body .default

def quoteRow (size : Nat) (row : Nat → Nat) : Expr := quoteFunction (quoteEntry size row (.bvar 0))

def quoteList (l : List Nat) : Expr :=
  l.foldr (fun x => mkApp3 (mkConst ``List.cons [0]) Nat.mkType (mkRawNatLit x))
    (mkApp (mkConst ``List.nil [0]) Nat.mkType)

/-- All moves of a state make one entry, which the kernel remembers from one letter to the next. -/
def Table.quote (T : Table) : Expr :=
  let width := T.size.log2 + 1
  let moves := quoteEntry T.size (fun s => pack width (2 ^ T.vars.length) (T.next s)) (.bvar 1)
  let next := quoteFunction (quoteFunction (quoteUnpacking moves width (.bvar 0)))
  let bit := quoteEntry T.size (fun s => (T.accepts s).toNat) (.bvar 0)
  let accepts := quoteFunction (mkApp2 (mkConst ``Nat.beq) bit (mkRawNatLit 1))
  mkApp3 (mkConst ``Table.mk) (mkApp3 (mkConst ``Automaton.mk) (quoteList T.vars) next accepts)
    (mkRawNatLit T.size) (quoteRow T.size T.barred)

def Step.quote (step : Step) : Expr :=
  mkApp3 (mkConst ``Step.mk) step.built.quote step.smallest.quote
    (quoteRow step.built.size step.merged)

def Certificate.quote : Certificate → Expr
  | none => mkConst ``none
  | product step left right c d =>
    mkApp5 (mkConst ``product) step.quote (quoteRow step.built.size left)
      (quoteRow step.built.size right) c.quote d.quote
  | projection step sets c =>
    let type := mkApp (mkConst ``List [0]) Nat.mkType
    let tree := quoteTree type 1 (fun s => quoteList (sets s)) 0 (step.built.size - 1)
    mkApp3 (mkConst ``projection) step.quote (mkApp2 (mkConst ``Tree.leafOf) type tree) c.quote

/-- The work of testing a table: a little for each letter, and `each` for each move from a state. -/
def Table.cost (T : Table) (each : Nat → Nat) : Nat :=
  T.size.fold (init := 0) fun s _ sum =>
    (2 ^ T.vars.length).fold (init := sum) fun a _ sum =>
      sum + 1 + if T.barred s &&& a == 0 then each s else 0

/-- About how many entries of tables its tests look up. -/
def Certificate.cost : Certificate → Nat
  | none => 0
  | product step _ _ c d => step.built.cost (fun _ => 8) + c.cost + d.cost
  | projection step sets c =>
    step.built.cost (fun s => 5 + (sets s).length * (2 + (sets s).length / 8)) + c.cost

end Automata
