import Automata.Atoms
import Automata.Attribute

/-!
# From a statement to its formula

It is not trusted: the type of the formula says what it means, and the kernel checks that type.
-/

namespace Automata

open Lean Meta

attribute [automatic] Formula.le Formula.pairs Formula.triples

/-- Where a statement is read. -/
structure Scope where
  numeration : Expr
  /-- The formulas that may be used. A later one is tried first, since it is the more special. -/
  known : Array Name
  /-- The variables, by their numbers. -/
  vars : List Expr

/-- `e` as a function of the values of all variables. -/
def Scope.abstract (scope : Scope) (e : Expr) : MetaM Expr :=
  withLocalDeclD `x (mkConst ``Env) fun x => do
    let values := (Array.range scope.vars.length).map fun i => mkApp x (mkNatLit i)
    mkLambdaFVars #[x] (e.replaceFVars scope.vars.toArray values)

/-- Whether `e` is arithmetic on numerals, or a parameter of the whole formula. -/
def Scope.isConstant (scope : Scope) (e : Expr) : MetaM Bool := do
  let e ← instantiateMVars e
  return e.isFVar && !scope.vars.contains e || (← (evalNat e).run).isSome

/-- Does `read` with one more variable, which has the number 0. -/
def Scope.bind (scope : Scope) (read : Scope → Expr → MetaM α) : MetaM α :=
  withLocalDeclD `y Nat.mkType fun y => read { scope with vars := y :: scope.vars } y

/-- `i`, if this is `x i` in the body of a meaning `fun x => …`. -/
def placeOf : Expr → Option Nat
  | .app (.bvar _) i => i.nat?
  | _ => none

def arityOf (meaning : Expr) : Nat :=
  (List.range 8).countP fun i => (meaning.find? (placeOf · == some i)).isSome

/-- What a meaning says of these terms. -/
def instanceOf (meaning : Expr) (terms : List Expr) : Expr :=
  meaning.bindingBody!.replace fun e => (placeOf e).map (terms[·]!)

/-- A formula for `meaning`, and the terms that stand in a statement for its variables. -/
structure Use where
  formula : Expr
  meaning : Expr
  arguments : List Expr

/-- How the formula `name` is used in `statement`, if that is an instance of it. -/
def Scope.useOf (scope : Scope) (name : Name) (statement : Expr) :
    MetaM (Option Use) := withNewMCtxDepth do
  let (parameters, kinds, type) ← forallMetaTelescope (← getConstInfo name).type
  let_expr Formula numeration meaning := type | throwError "{name} is no formula"
  let arguments ← (List.range (arityOf meaning)).mapM fun _ => mkFreshExprMVar Nat.mkType
  let pattern := instanceOf meaning arguments
  unless pattern.getAppFn == statement.getAppFn do return none
  unless ← isDefEq numeration scope.numeration do return none
  let literally := withConfig ({ · with offsetCnstrs := false })
  unless ← withReducible (literally (isDefEq pattern statement)) do return none
  for parameter in parameters, kind in kinds do
    let type ← instantiateMVars (← inferType parameter)
    if type == Nat.mkType && !(← scope.isConstant parameter) then return none
    if kind.isInstImplicit then
      let .some found ← trySynthInstance type | return none
      parameter.mvarId!.assign found
  return some {
    formula := ← instantiateMVars (mkAppN (mkConst name) parameters)
    meaning := ← instantiateMVars meaning
    arguments := ← arguments.mapM instantiateMVars }

def Scope.findUse (scope : Scope) (statement : Expr) : MetaM (Option Use) :=
  scope.known.findSomeRevM? (scope.useOf · statement)

/-- Equality of two numbers, in the place of the formula of a function. -/
def Formula.eq {ν} : Formula ν fun x => x 0 = x 1 :=
  (connect .and le (le.rename (cons 1 fun _ => 0))).cast fun _ => Nat.le_antisymm_iff.symm

mutual

/-- Gives each compound argument a variable of its own. Numerals come last, and so act first. -/
partial def applied (scope : Scope) (use : Use) : MetaM Expr := do
  let ν := scope.numeration
  let compound := use.arguments.filter (!scope.vars.contains ·)
  let some term := compound.find? (·.hasFVar) <|> compound.head? | do
    let places := quoteNumbers (use.arguments.map scope.vars.idxOf)
    return mkApp4 (mkConst ``Formula.rename) ν use.meaning use.formula places
  scope.bind fun inner y => do
    let use := { use with arguments := use.arguments.map fun e => if e == term then y else e }
    let body := instanceOf use.meaning use.arguments
    return mkApp5 (mkConst ``Formula.substitute) ν (← inner.abstract body) (← scope.abstract term)
      (← graph inner y term) (← applied inner use)
where
  quoteNumbers (places : List Nat) : Expr :=
    places.foldr (fun i => mkApp3 (mkConst ``cons [1]) Nat.mkType (mkNatLit i))
      (.lam `v Nat.mkType (mkNatLit 0) .default)

/-- The formula for `left = term`, by the outermost function of `term`. -/
partial def graph (scope : Scope) (left term : Expr) : MetaM Expr := do
  let statement ← mkEq left term
  let use ← if scope.vars.contains term then scope.useOf ``Formula.eq statement
    else if ← scope.isConstant term then scope.useOf ``Formula.numeral statement
    else scope.findUse statement
  if let some use := use then return ← applied scope use
  let unfolded ← whnfR term
  if unfolded == term then throwError "no automaton is known for the term{indentExpr term}"
  graph scope left unfolded

/-- The formula for a statement. It looks into an `abbrev`. -/
partial def reify (scope : Scope) (statement : Expr) : MetaM Expr := do
  let ν := scope.numeration
  let statement := (← instantiateMVars statement).cleanupAnnotations.headBeta
  let connect op p q := do
    return mkAppN (mkConst ``Formula.connect)
      #[ν, ← scope.abstract p, ← scope.abstract q, mkConst op, ← reify scope p, ← reify scope q]
  let quantify name (body : Expr → Expr) := scope.bind fun inner y => do
    return mkApp3 (mkConst name) ν (← inner.abstract (body y)) (← reify inner (body y))
  let restate name a b (other : MetaM Expr) := do
    return mkApp4 (mkConst name) ν (← scope.abstract a) (← scope.abstract b) (← other)
  if let .forallE _ type body _ := statement then
    return ← if type == Nat.mkType then quantify ``Formula.every body.instantiate1
      else connect ``Connective.implies type body
  match_expr statement with
  | True => return mkApp (mkConst ``Formula.truth) ν
  | False => return mkApp (mkConst ``Formula.falsehood) ν
  | Not p => return mkApp3 (mkConst ``Formula.not) ν (← scope.abstract p) (← reify scope p)
  | And p q => connect ``Connective.and p q
  | Or p q => connect ``Connective.or p q
  | Iff p q => connect ``Connective.iff p q
  | Exists _ p => quantify ``Formula.some (p.beta #[·])
  | LT.lt _ _ a b => restate ``Formula.less a b do reify scope (← mkLE b a)
  | _ =>
    if let some use ← scope.findUse statement then
      applied scope use
    else if let some (.const ``Nat _, a, b) := statement.eq? then
      if scope.vars.contains b && !scope.vars.contains a then
        restate ``Formula.symm a b (graph scope b a)
      else graph scope a b
    else
      let unfolded ← whnfR statement
      if unfolded == statement then throwError "no automaton is known for{indentExpr statement}"
      reify scope unfolded

end

end Automata
