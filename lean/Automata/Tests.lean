import Automata.Automaton
import Automata.Loops

/-!
# Tests on the states of an automaton

A test asks one thing of each state, so the kernel can run it in slices that fit its memory. Each
theorem here turns a test that has passed into a fact about all words.
-/

namespace Automata

structure Test where
  size : Nat
  holds : (state : Nat) → Bool

def Test.Passes (test : Test) : Prop := ∀ state < test.size, test.holds state = true

/-- A test that is about no state. -/
def Test.once (result : Bool) : Test := ⟨1, fun _ => result⟩

@[simp] theorem Test.once_passes {result} : (Test.once result).Passes ↔ result = true := by
  simp [Passes, once]

def AllPass (tests : List Test) : Prop := ∀ test ∈ tests, test.Passes

@[simp] theorem allPass_nil : AllPass [] := nofun

@[simp] theorem allPass_cons {a l} : AllPass (a :: l) ↔ a.Passes ∧ AllPass l := List.forall_mem_cons

@[simp] theorem allPass_append {l m} : AllPass (l ++ m) ↔ AllPass l ∧ AllPass m :=
  List.forall_mem_append

/-- Runs the questions from `first` up to `stop`, where those of all tests are numbered in turn. -/
def slice : List Test → (first stop : Nat) → Bool
  | [], _, _ => true
  | test :: later, first, stop =>
    allBelow (Nat.sub (min stop test.size) first) (fun i => test.holds (Nat.add first i)) &&
      (stop.ble test.size || slice later (Nat.sub first test.size) (Nat.sub stop test.size))

/-- The number of questions that these tests ask. -/
def questions (tests : List Test) : Nat := (tests.map (·.size)).sum

theorem slice_zero {tests} : slice tests 0 0 = true := by cases tests <;> simp [slice]

theorem slice_append {tests a b} (earlier : slice tests 0 a = true)
    (later : slice tests a b = true) : slice tests 0 b = true := by
  induction tests generalizing a b with
  | nil => rfl
  | cons test tests ih =>
    simp [slice] at earlier later ⊢
    refine ⟨fun i _ => ?_, later.2.imp_right fun rest => ih ?_ rest⟩
    · by_cases early : i < a
      · exact earlier.1 i (by omega)
      · simpa [Nat.add_sub_cancel' (Nat.le_of_not_lt early)] using later.1 (i - a) (by omega)
    · exact earlier.2.elim (fun short => by rw [Nat.sub_eq_zero_of_le short, slice_zero]) id

theorem allPass_of_slice {tests stop} (all : Nat.blt (questions tests) stop = true)
    (h : slice tests 0 stop = true) : AllPass tests := by
  induction tests generalizing stop with
  | nil => simp
  | cons test tests ih =>
    simp [slice, questions] at h all ih ⊢
    exact ⟨fun i _ => h.1 i (by omega), ih (by omega) (h.2.resolve_left (by omega))⟩

/-- An automaton with the number of its states. -/
structure Table extends Automaton where
  size : Nat
  /-- As bits, the tracks on which a state has just read a one. No valid word has another there, so
  such moves need no test. -/
  barred : (state : Nat) → Nat := fun _ => 0

namespace Table

variable (T : Table) (ν : Numeration)

/-- Asks something of each move that is not barred. -/
@[inline] def everyMove (holds : (state letter target : Nat) → Bool) : Test :=
  ⟨T.size, fun s => allBelow (Nat.pow 2 T.vars.length) fun a =>
    Nat.ble 1 (Nat.land (T.barred s) a) || holds s a (T.next s a)⟩

/-- No move leaves the table, and a state bars only what the letter before it does. -/
def closed : List Test :=
  [.once (Nat.blt 0 T.size && (T.barred 0).beq 0),
    T.everyMove fun _ a target => Nat.ble target.succ T.size &&
      (Nat.land (T.barred target) (Nat.mul ν.isSparse.toNat a)).beq (T.barred target)]

/-- `A` is in the state `f s` whenever the table is in the state `s`. -/
def tracks (A : Automaton) (f : Nat → Nat) : List Test :=
  [.once (A.vars.all (T.vars.contains ·) && (f 0).beq 0),
    T.everyMove fun s a target =>
      (f target).beq (A.next (f s) ((Column.ofLetter T.vars a).letter A.vars))]

/-- A leading zero changes no answer. -/
def ignoresZeros : Test := ⟨T.size, fun s => T.accepts (T.next s 0) == T.accepts s⟩

/-- The word is in a state of the table, and its next letter is not barred. -/
def Admits (w : Word) (len : Nat) : Prop :=
  T.run w len < T.size ∧ T.barred (T.run w len) &&& Column.letter (w · len) T.vars = 0

variable {T ν} {w : Word} {len : Nat}

theorem Admits.move {holds} (h : T.Admits w len) (passed : (T.everyMove holds).Passes) :
    holds (T.run w len) (Column.letter (w · len) T.vars) (T.run w (len + 1)) = true := by
  simpa [h.2, Automaton.run] using allBelow_iff.1 (passed _ h.1) _ (Column.letter_lt (w · len) _)

theorem admits (closed : AllPass (T.closed ν)) (valid : ∀ v, ν.Valid (w v)) (len) :
    T.Admits w len := by
  simp only [Table.closed, allPass_cons, Test.once_passes] at closed
  induction len with
  | zero => simp_all [Admits, Automaton.run]
  | succ len ih =>
    have moved := ih.move closed.2.1
    simp only [Bool.and_eq_true, Nat.ble_eq, Nat.beq_eq, Nat.land_eq, Nat.mul_eq] at moved
    refine ⟨moved.1, ?_⟩
    rw [← moved.2, Nat.and_assoc]
    cases sparse : ν.isSparse
    · simp
    · simp [Column.letter_and (c := (w · len)) (d := (w · (len + 1)))
        fun v one => valid v _ (by simp [Numeration.barred, sparse, one])]

theorem run_tracked {A f} (admits : ∀ len, T.Admits w len) (tracks : AllPass (T.tracks A f)) (len) :
    A.run w len = f (T.run w len) := by
  simp [Table.tracks] at tracks
  obtain ⟨⟨reads, start⟩, moves⟩ := tracks
  induction len with
  | zero => exact start.symm
  | succ len ih =>
    rw [Nat.eq_of_beq_eq_true ((admits len).move moves), ← ih,
      Column.letter_congr fun v hv => Column.ofLetter_letter _ (reads v hv), Automaton.run]

theorem accepts_pad (closed : AllPass (T.closed ν)) (zeros : T.ignoresZeros.Passes)
    (valid : ∀ v, ν.Valid (w v)) (len more) :
    T.accepts (T.run (w.pad len) (len + more)) = T.accepts (T.run w len) := by
  induction more with
  | zero => exact congrArg _ Automaton.run_pad
  | succ more ih =>
    rw [Automaton.run_pad_succ, ← ih]
    exact eq_of_beq (zeros _ (admits closed (fun v => (valid v).pad) _).1)

end Automata.Table
