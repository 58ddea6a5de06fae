import Automata.Formula
import Std.Data.HashMap

/-!
# Finding a certificate

Nothing here is trusted or proved. A mistake can only make a test fail.
-/

namespace Automata

def Table.ofArrays (vars : List Nat) (next : Array Nat) (accepts : Array Bool) : Table :=
  let letters := 2 ^ vars.length
  { vars, size := accepts.size, accepts := (accepts.getD · false)
    next := fun s a => next.getD (s * letters + a) 0 }

/--
Reads Walnut's text format. After a line that names the tracks, each state has a line with its
number and 1 if it accepts, and then one for each arrow. A missing arrow leads to a new state, which
rejects.
-/
def Table.parse (text : String) : Table := Id.run do
  let lines := (text.splitOn "\n").map (·.trimAscii.toString.splitOn " ") |>.filter (· != [""])
  let tracks := (lines.headD []).length
  let dead := lines.tail.countP (!·.contains "->")
  let mut next := Array.replicate ((dead + 1) * 2 ^ tracks) dead
  let mut accepts := Array.replicate (dead + 1) false
  let mut state := 0
  for line in lines.tail do
    let numbers := line.filterMap String.toNat?
    if line.contains "->" then
      let letter := (numbers.take tracks).foldr (· + 2 * ·) 0
      next := next.setIfInBounds (state * 2 ^ tracks + letter) (numbers.getLastD dead)
    else
      state := numbers.headD dead
      accepts := accepts.setIfInBounds state (numbers.getLastD 0 == 1)
  return .ofArrays (List.range tracks) next accepts

/-- The states that are reached, the tracks that each bars, and the targets of their moves. -/
structure Explored (σ : Type) where
  states : Array σ := #[]
  barred : Array Nat := #[]
  next : Array Nat := #[]

/-- A barred move leads to one more state, whose number is that of the others. -/
@[specialize] def explore [BEq σ] [Hashable σ] [Inhabited σ] (ν : Numeration) (start : σ)
    (letters : Array α) (step : σ → α → σ) : Explored σ := Id.run do
  let mut numbers : Std.HashMap (σ × Nat) Nat := {((start, 0), 0)}
  let mut found := #[(start, 0)]
  let mut next : Array (Option Nat) := #[]
  while next.size < found.size * letters.size do
    let (state, barred) := found[next.size / letters.size]!
    for h : a in [0:letters.size] do
      if barred &&& a != 0 then
        next := next.push none
        continue
      let target := (step state letters[a], ν.isSparse.toNat * a)
      next := next.push (numbers.getD target found.size)
      unless numbers.contains target do
        numbers := numbers.insert target found.size
        found := found.push target
  let sink := found.size
  let targets := next.map (·.getD sink) ++ Array.replicate letters.size sink
  return ⟨found.map (·.1), found.map (·.2), targets⟩

/-- Merges the states that no word tells apart, by Moore's refinement on hashes. -/
def Step.shrinking (vars : List Nat) (found : Explored σ) (answers : Array Bool) : Step := Id.run do
  let (next, accepts) := (found.next, answers.push false)
  let letters := 2 ^ vars.length
  let mut merged := accepts.map Bool.toNat
  let mut firsts : Array Nat := #[]
  repeat
    let count := firsts.size
    let mut classes : Std.HashMap Nat Nat := .emptyWithCapacity count
    let mut finer := Array.emptyWithCapacity accepts.size
    firsts := #[]
    for state in [0:accepts.size] do
      let mut signature := merged[state]!.toUInt64
      for letter in [0:letters] do
        signature := mixHash signature merged[next[state * letters + letter]!]!.toUInt64
      let key := (signature >>> 2).toNat
      if let some known := classes[key]? then
        finer := finer.push known
      else
        finer := finer.push firsts.size
        classes := classes.insert key firsts.size
        firsts := firsts.push state
    merged := finer
    if firsts.size == count then break
  let rows := firsts.flatMap fun s =>
    (Array.range letters).map fun a => merged[next[s * letters + a]!]!
  return {
    built := { Table.ofArrays vars next answers with barred := (found.barred.getD · 0) }
    smallest := .ofArrays vars rows (firsts.map (accepts[·]!))
    merged := (merged.getD · 0) }

/-- The column of each letter over these variables, in the order of the letters. -/
def columnsInOrder (vars : List Nat) : Array Column :=
  (Array.range (2 ^ vars.length)).map (Column.ofLetter vars)

def findProduct (ν : Numeration) (op : Connective) (A B : Automaton) (c d : Certificate) :
    Certificate :=
  let vars := (A.vars ++ B.vars).eraseDups
  let letters := (columnsInOrder vars).map fun c : Column => (c.letter A.vars, c.letter B.vars)
  let found := explore ν (0, 0) letters fun (s, t) (a, b) => (A.next s a, B.next t b)
  let accepts := found.states.map fun (s, t) => op.onBool (A.accepts s) (B.accepts t)
  let (left, right) := found.states.unzip
  .product (.shrinking vars found accepts) (left.getD · 0) (right.getD · 0) c d

def findProjection (ν : Numeration) (A : Automaton) (c : Certificate) : Certificate := Id.run do
  let vars := ((A.vars.filter (· ≠ 0)).map (· - 1)).eraseDups
  let letters := (columnsInOrder vars).map fun c =>
    (Column.letter (cons false c) A.vars, Column.letter (cons true c) A.vars)
  let found := explore ν [0] letters fun set (a₀, a₁) => successors A ν.isSparse.toNat a₀ a₁ set
  let mut accepts := found.states.map (·.any fun member => A.accepts (member / 2))
  repeat
    let afterZeros := accepts.mapIdx fun s yes => yes || accepts[found.next[s * letters.size]!]!
    if afterZeros == accepts then break
    accepts := afterZeros
  return .projection (.shrinking vars found accepts) (found.states.getD · []) c

def Formula.search {ν} : {P : _} → Formula ν P → Certificate
  | _, .atom .. => .none
  | _, .cast φ _ | _, .rename φ _ | _, .not φ => φ.search
  | _, .connect op φ ψ =>
    let (c, d) := (φ.search, ψ.search)
    findProduct ν op (φ.automaton c) (ψ.automaton d) c d
  | _, .some φ => let c := φ.search; findProjection ν (φ.automaton c) c

/-- Searches and tests in one go, for when the compiler is trusted. -/
def Formula.decide {ν P} (φ : Formula ν P) : Bool :=
  let tests := φ.verdict φ.search
  slice tests 0 (questions tests + 1)

theorem Formula.holds_of_decide {ν P} (φ : Formula ν P) (h : φ.decide = true) : P fun _ => 0 :=
  φ.holds φ.search (allPass_of_slice (by simp) h)

end Automata
