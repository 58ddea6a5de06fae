import Automata.Tests

/-!
# There is a number

To decide `∃ x, P x`, a table keeps the set of states that some digits of `x` lead to. A member of
the set is twice a state, plus 1 if the next digit of `x` must be a zero. As `x` may be longer than
the other numbers, a set accepts if leading zeros take it to one with an accepting state.
-/

namespace Automata

/-- The set that follows `set`, where a zero of `x` makes the letter `a₀` and a one makes `a₁`.
A one sets the mark `bar`. -/
noncomputable def successors (A : Automaton) (bar a₀ a₁ : Nat) (set : List Nat) : List Nat :=
  List.rec [] (fun m _ rest => addTo (Nat.mul 2 (A.next (m.div 2) a₀))
    (Bool.rec (addTo (Nat.add (Nat.mul 2 (A.next (m.div 2) a₁)) bar) rest) rest ((m.mod 2).beq 1)))
    set

def successors.compiled (A : Automaton) (bar a₀ a₁ : Nat) : List Nat → List Nat
  | [] => []
  | m :: set =>
    let rest := compiled A bar a₀ a₁ set
    addTo (2 * A.next (m / 2) a₀)
      (bif (m % 2).beq 1 then rest else addTo (2 * A.next (m / 2) a₁ + bar) rest)

@[csimp] theorem successors_eq : @successors = @successors.compiled := by
  funext A bar a₀ a₁ set
  induction set with
  | nil => rfl
  | cons m set ih =>
    rw [successors.compiled, ← ih, successors, show m % 2 = m.mod 2 from rfl]
    dsimp only
    cases (m.mod 2).beq 1 <;> rfl

theorem mem_successors {A bar a₀ a₁ set r} : r ∈ successors A bar a₀ a₁ set ↔
    ∃ m ∈ set, r = 2 * A.next (m / 2) a₀ ∨ m % 2 ≠ 1 ∧ r = 2 * A.next (m / 2) a₁ + bar := by
  rw [successors_eq]
  induction set with
  | nil => simp [successors.compiled]
  | cons m set ih =>
    rcases Nat.mod_two_eq_zero_or_one m with h | h <;>
      simp [successors.compiled, cond_eq_ite, h, ih, or_assoc]

namespace Table

variable (T : Table) (ν : Numeration) (A : Automaton) (sets : Nat → List Nat)

/-- The state `s` stands for `sets s`, where `x` is the variable 0 of `A`. -/
def follows : List Test :=
  let letter digit a := Column.letter (cons digit (Column.ofLetter T.vars a)) A.vars
  [.once (A.vars.all (fun v => v.beq 0 || T.vars.contains (v - 1)) && sets 0 == [0]),
    T.everyMove fun s a target =>
      same (sets target) (successors A ν.isSparse.toNat (letter false a) (letter true a) (sets s))]

/-- Whether fewer than `steps` zeros lead to a state that is a `goal`. -/
def zerosReach (goal : Nat → Bool) : (steps state : Nat) → Bool
  | 0, _ => false
  | steps + 1, s => goal s || zerosReach goal steps (T.next s 0)

def projects : List Test :=
  let hasWitness s := (sets s).any fun m => A.accepts (m / 2)
  ⟨T.size, fun s => bif T.accepts s then T.zerosReach hasWitness T.size s else !hasWitness s⟩ ::
    T.ignoresZeros :: T.follows ν A sets

variable {T ν A sets}

private theorem half (s) (b : Bool) : (2 * s + b.toNat) / 2 = s := by cases b <;> simp <;> omega

theorem mem_sets {w} (admits : ∀ len, T.Admits w len)
    (follows : AllPass (T.follows ν A sets)) (len) :
    ∀ m, m ∈ sets (T.run w len) ↔
      ∃ x, ν.Valid x ∧ m = 2 * A.run (cons x w) len + (ν.barred x len).toNat := by
  simp [Table.follows] at follows
  obtain ⟨⟨reads, start⟩, moves⟩ := follows
  induction len with
  | zero => simp [Automaton.run, Numeration.barred, start]; exact ⟨_, Numeration.valid_zeros⟩
  | succ len ih =>
    have moved := (admits len).move moves
    generalize column : Column.ofLetter T.vars _ = c at moved
    have step (x) : A.run (cons x w) (len + 1) =
        A.next (A.run (cons x w) len) (Column.letter (cons (x len) c) A.vars) :=
      congrArg _ <| Column.letter_congr fun
        | 0, _ => rfl
        | v + 1, hv => column ▸ (Column.ofLetter_letter (w · len) (by simpa using reads _ hv)).symm
    have kept (x : Digits) (b) : A.run (cons (x.push len b) w) len = A.run (cons x w) len :=
      Automaton.run_congr fun | 0, _, _, h => if_pos h | _ + 1, _, _, _ => rfl
    intro m
    rw [eq_of_beq moved, mem_successors]
    simp only [ih, step]
    constructor
    · rintro ⟨_, ⟨x, valid, rfl⟩, zero | ⟨free, one⟩⟩
      · exact ⟨x.push len false, valid.pad, by
          rw [zero, kept, half]; simp [Numeration.barred, Digits.push]⟩
      · exact ⟨x.push len true, valid.push (by cases _ : ν.barred x len <;> simp_all), by
          rw [one, kept, half]; simp [Numeration.barred, Digits.push]⟩
    · rintro ⟨x, valid, rfl⟩
      refine ⟨_, ⟨x, valid, rfl⟩, ?_⟩
      rw [half, Numeration.barred]
      cases digit : x len
      · simp
      · simp [show ν.barred x len = false by have := valid len; grind]

theorem exists_of_zerosReach {goal} {w : Word} {len steps} :
    ∀ more, T.zerosReach goal steps (T.run (w.pad len) (len + more)) = true →
      ∃ more, goal (T.run (w.pad len) (len + more)) = true := by
  induction steps with
  | zero => simp [zerosReach]
  | succ steps ih =>
    intro more
    rw [zerosReach, ← Automaton.run_pad_succ, Bool.or_eq_true]
    exact (·.elim (⟨more, ·⟩) (ih _))

theorem decides_of_projects {P} (closed : AllPass (T.closed ν))
    (projects : AllPass (T.projects ν A sets)) (hA : A.Decides ν P) :
    T.Decides ν fun others => ∃ x, P (cons x others) := by
  simp only [Table.projects, allPass_cons] at projects
  obtain ⟨answers, zeros, follows⟩ := projects
  intro w len valid
  have padded := admits (w := w.pad len) closed fun v => (valid v).pad
  have witness (more) :
      ((sets (T.run (w.pad len) (len + more))).any fun m => A.accepts (m / 2)) = true ↔
        ∃ x, ν.Valid x ∧ P (cons (ν.value x (len + more)) fun v => ν.value (w v) len) := by
    have accepts (x) (hx : ν.Valid x) : A.accepts (A.run (cons x (w.pad len)) (len + more)) = true ↔
        P (cons (ν.value x (len + more)) fun v => ν.value (w v) len) := by
      rw [hA _ _ fun | 0 => hx | v + 1 => (valid v).pad]
      exact iff_of_eq (congrArg P (funext fun | 0 => rfl | _ + 1 => Numeration.value_pad more))
    simp only [List.any_eq_true, mem_sets padded follows]
    exact ⟨fun ⟨_, ⟨x, hx, e⟩, h⟩ => ⟨x, hx, (accepts x hx).1 (by rwa [e, half] at h)⟩,
      fun ⟨x, hx, h⟩ => ⟨_, ⟨x, hx, rfl⟩, by rw [half]; exact (accepts x hx).2 h⟩⟩
  constructor
  · intro accepted
    have answer := answers _ (admits closed valid len).1
    dsimp only at answer
    rw [accepted, cond_true, ← Automaton.run_pad] at answer
    obtain ⟨more, found⟩ := exists_of_zerosReach 0 answer
    obtain ⟨_, _, holds⟩ := (witness more).1 found
    exact ⟨_, holds⟩
  · rintro ⟨n, holds⟩
    obtain ⟨x, hx, spells⟩ := ν.exists_digits (len + n) n (by have := ν.lt_worth (len + n); omega)
    have answer := answers _ (padded (len + n)).1
    dsimp only at answer
    rw [accepts_pad closed zeros valid, (witness n).2 ⟨x, hx, by rwa [spells]⟩] at answer
    cases h : T.accepts (T.run w len) <;> simp [h] at answer ⊢

end Automata.Table
