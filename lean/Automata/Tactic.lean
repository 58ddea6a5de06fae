import Automata.Quote
import Automata.Reify
import Automata.Search

/-!
# The tactics

* `automata ν` proves a true sentence about the numbers, by automata that read the digits `ν`.
* `formula` finds the `Formula` for a relation, and `tabulate` also stores it as one automaton.
* Each may be given the formulas of the relations and functions in its goal: `formula [wins]`.
* `table% "…"` is the automaton in a text.

By default the kernel runs every test. After `set_option automata.trustCompiler true`, compiled code
does, as in `native_decide`. Each sentence that is proved so rests on an axiom of its own, which
`#print axioms` shows.
-/

namespace Automata

open Lean Meta Elab

register_option automata.trustCompiler : Bool := {
  defValue := false
  descr := "run the tests of certificates in compiled code, and not in the kernel" }

initialize registerTraceClass `automata

def trustsCompiler : MetaM Bool := return automata.trustCompiler.get (← getOptions)

/-- Declares a constant, so that the kernel checks its type only once. -/
def declare (kind : Name) (type value : Expr) : MetaM Expr := do
  let name ← mkAuxDeclName kind
  addDecl <| .defnDecl { name, levelParams := [], type, value, hints := .abbrev, safety := .safe }
  return mkConst name

def byKernel (test : Expr) : MetaM Expr :=
  return mkConst (← mkAuxLemma [] (← mkEq test (toExpr true)) reflBoolTrue)

/-- It numbers names afresh, so that what it adds is `….ax_1` even after another tactic. -/
def byCompiler (test : Expr) : MetaM NativeEqTrueResult := do
  let names ← getDeclNGen
  setDeclNGen { namePrefix := names.namePrefix }
  try nativeEqTrue `automata test finally setDeclNGen names

/-- Has the kernel run `tests`. It forgets nothing within one lemma, so each slice is one. -/
def runInKernel (tests : Expr) (count cost : Nat) : MetaM Expr := do
  let slices := cost / 20000 + 1
  let border i := mkNatLit (i * (count / slices + 1))
  let mut passed := mkApp (mkConst ``slice_zero) tests
  for i in [0:slices] do
    let next ← byKernel (mkApp3 (mkConst ``slice) tests (border i) (border (i + 1)))
    passed := mkApp5 (mkConst ``slice_append) tests (border i) (border (i + 1)) passed next
  let questions := mkApp (mkConst ``questions) tests
  let all ← byKernel (mkApp2 (mkConst ``Nat.blt) questions (border slices))
  return mkApp4 (mkConst ``allPass_of_slice) tests (border slices) all passed

/-- A formula with its type spelled out. -/
structure Reified where
  (numeration meaning formula : Expr)

/-- Applies a function of formulas. -/
def Reified.app (φ : Reified) (function : Name) (more : Array Expr := #[]) : Expr :=
  mkAppN (mkConst function) (#[φ.numeration, φ.meaning, φ.formula] ++ more)

def Reified.type (φ : Reified) : Expr := mkApp2 (mkConst ``Formula) φ.numeration φ.meaning

/-- What the search finds, in compiled code. -/
structure Found where
  certificate : Certificate
  /-- Whether the formula is true, if it is a sentence. -/
  holds : Bool
  questions : Nat

def Formula.find {ν P} (φ : Formula ν P) : Found :=
  let c := φ.search
  ⟨c, (φ.automaton c).accepts 0, questions (φ.verdict c)⟩

def Reified.find (φ : Reified) : MetaM Found :=
  unsafe evalExpr Found (mkConst ``Found) (φ.app ``Formula.find)

/-- Applies `conclusion` to the certificate, and to the kernel's proof that its `tests` pass. -/
def Reified.certify (φ : Reified) (found : Found) (tests conclusion : Name) : MetaM Expr := do
  let φ := { φ with formula := ← declare `_formula φ.type φ.formula }
  let certificate ← declare `_certificate (mkConst ``Certificate) found.certificate.quote
  trace[automata] "the certificate costs {found.certificate.cost}"
  let passed ← runInKernel (φ.app tests #[certificate]) found.questions found.certificate.cost
  return φ.app conclusion #[certificate, passed]

/-- The formulas that a tactic may use, besides those of arithmetic. -/
syntax known := (" [" ident,* "]")?

def namesIn (list : TSyntax ``known) : MetaM (Array Name) :=
  list.raw[0][1].getSepArgs.mapM (realizeGlobalConstNoOverloadWithInfo ·)

def prove (ν goal : Expr) (names : Array Name) : MetaM Expr := do
  let scope : Scope := ⟨ν, (← labelled `automatic) ++ names, []⟩
  let φ : Reified := ⟨ν, ← scope.abstract goal, ← reify scope goal⟩
  let refuted {α} : MetaM α := throwError "the automata find that this is false:{indentExpr goal}"
  if ← trustsCompiler then
    let .success passed ← byCompiler (φ.app ``Formula.decide) | refuted
    return φ.app ``Formula.holds_of_decide #[passed]
  let found ← φ.find
  unless found.holds do refuted
  φ.certify found ``Formula.verdict ``Formula.holds

/-- The proof rests on all that is listed, needed or not, so the list tells its axioms. -/
elab "automata " ν:term:max list:known : tactic =>
  Tactic.closeMainGoalUsing `automata fun goal _ => do
    let names ← namesIn list
    let proof ← prove (← Tactic.elabTermEnsuringType ν (mkConst ``Numeration)) goal names
    names.foldrM (init := proof) fun name proof =>
      return .letE `_ (← inferType (mkConst name)) (mkConst name) proof true

/-- The formula that a goal `Formula ν fun x => …` asks for. -/
def reifyRelation (goal : Expr) (list : TSyntax ``known) : MetaM Reified := do
  let_expr Formula ν meaning := (← instantiateMVars goal).cleanupAnnotations |
    throwError "the goal is no formula"
  let names := (← labelled `automatic) ++ (← namesIn list)
  forallTelescope (← mkArrowN (.replicate (arityOf meaning) Nat.mkType) (.sort 0)) fun vars _ =>
    return ⟨ν, meaning, ← reify ⟨ν, names, vars.toList⟩ (instanceOf meaning vars.toList)⟩

elab "formula" list:known : tactic => Tactic.closeMainGoalUsing `formula fun goal _ =>
  return (← reifyRelation goal list).formula

elab "tabulate" list:known : tactic => Tactic.closeMainGoalUsing `tabulate fun goal _ => do
  let φ ← reifyRelation goal list
  -- Compiled code builds it again sooner than it could read it.
  if ← trustsCompiler then return φ.formula
  let φ := { φ with formula := φ.app ``Formula.tabulated }
  let found ← φ.find
  let .product step .. := found.certificate | throwError "a tabulated formula is a product"
  let table := mkApp (mkConst ``Table.toAutomaton) step.smallest.quote
  let decides ← mkAuxLemma [] (mkApp3 (mkConst ``Automaton.Decides) table φ.numeration φ.meaning)
    (← φ.certify found ``Formula.tests ``Formula.sound)
  return mkApp4 (mkConst ``Formula.ofAutomaton) φ.numeration φ.meaning table (mkConst decides)

elab "table% " text:str : term => do
  if ← trustsCompiler then return mkApp (mkConst ``Table.parse) (toExpr text.getString)
  return (Table.parse text.getString).quote

end Automata
