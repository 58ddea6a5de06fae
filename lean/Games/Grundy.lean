import Games.Rules

/-!
# Grundy values

They are classified one at a time. Among the states with no value below `g`, a guess tells those
with the value `g` from those with a larger one.
-/

namespace Games

/-- The least number that is not in the list. -/
def mex (l : List Nat) : Nat := (List.range l.length).findIdx (· ∉ l)

theorem le_length_of_mem {l : List Nat} {n} (h : ∀ g < n, g ∈ l) : n ≤ l.length := by
  simpa using (List.nodup_range (n := n)).length_le_of_subset fun g mem => h g (by simpa using mem)

theorem mem_of_lt_mex {l g} (h : g < mex l) : g ∈ l := by
  simpa using List.not_of_lt_findIdx h

theorem mex_not_mem (l) : mex l ∉ l := fun mem => by
  have short : mex l + 1 ≤ l.length :=
    le_length_of_mem (Nat.forall_lt_succ_right.2 ⟨fun _ => mem_of_lt_mex, mem⟩)
  have absent := List.findIdx_getElem (p := (· ∉ l)) (xs := List.range l.length)
    (w := by rw [List.length_range]; exact short)
  simp only [List.getElem_range, decide_eq_true_eq] at absent
  exact absent mem

/-- A state has a move to each value below its own, and none to its own. -/
structure Rules.IsGrundy (R : Rules) (G : Nat → Nat → Nat) : Prop where
  above_iff : ∀ n q g, g ≤ G n q →
    (g + 1 ≤ G n q ↔ ∃ k, R.Legal n q k ∧ G (n - k) (R.reply n q k) = g)

namespace Rules

variable {R : Rules} {G : Nat → Nat → Nat} {Guess : Nat → Nat → Prop} {g : Nat}

theorem isGrundy (R : Rules) {takes : Nat → Nat → List Nat}
    (unfolds : ∀ n q, G n q = mex ((takes n q).map fun k => G (n - k) (R.reply n q k)))
    (mem_takes : ∀ n q k, k ∈ takes n q ↔ R.Legal n q k) : R.IsGrundy G where
  above_iff n q g reached := by
    have below := @mem_of_lt_mex ((takes n q).map fun k => G (n - k) (R.reply n q k)) g
    have own := mex_not_mem ((takes n q).map fun k => G (n - k) (R.reply n q k))
    simp only [← unfolds, List.mem_map, mem_takes] at below own
    exact ⟨below, fun move => Nat.lt_of_le_of_ne reached fun same => own (same ▸ move)⟩

/-- A state has no more values below its own than it has moves. -/
theorem IsGrundy.le_limit (h : R.IsGrundy G) (n q)
    (limited : ∀ k, R.Legal n q k → k ≤ q := by grind) : G n q ≤ q := by
  have := le_length_of_mem (n := G n q)
    (l := (List.range' 1 q).map fun k => G (n - k) (R.reply n q k)) fun g small => by
      obtain ⟨k, legal, value⟩ := (h.above_iff n q g (by omega)).1 small
      have := R.shrinks legal
      exact List.mem_map.2 ⟨k, by grind, value⟩
  simpa using this

/-- By the guess, the state `(n, q)` has the value `g`. The two numbers get variables of their
own, so that one automaton is built before any arithmetic is put into it. -/
abbrev Valued (G : Nat → Nat → Nat) (Guess : Nat → Nat → Prop) (g n q : Nat) : Prop :=
  ∃ left, (∃ reply, (g ≤ G left reply ∧ ¬ Guess left reply) ∧ reply = q) ∧ left = n

/-- The guess holds the states with a value above `g`. -/
theorem IsGrundy.by_any_take (h : R.IsGrundy G)
    (step : ∀ n q, Guess n q ↔
      g ≤ G n q ∧ ∃ k, R.Legal n q k ∧ Valued G Guess g (n - k) (R.reply n q k)) :
    ∀ n q, g ≤ G n q ∧ Guess n q ↔ g + 1 ≤ G n q :=
  R.induction fun n q ih => by
    have := h.above_iff n q g
    simp only [exists_eq_right] at step
    rw [step]
    grind

/-- The guess holds the states with a move to `g`. Where a larger limit only adds a move, its
equation asks about that one take, which keeps the automata far smaller. -/
theorem IsGrundy.by_last_take (h : R.IsGrundy G)
    (step : ∀ n q, Guess n q ↔
      1 ≤ q ∧ (Guess n (q - 1) ∨ q ≤ n ∧ Valued G Guess g (n - q) (R.reply n q q)))
    (plain : ∀ n q k, (R.Legal n q k ↔ 1 ≤ k ∧ k ≤ n ∧ k ≤ q) ∧ R.reply n q k = R.reply n k k := by
      grind) :
    ∀ n q, g ≤ G n q ∧ Guess n q ↔ g + 1 ≤ G n q := by
  have any (n q) : Guess n q ↔ ∃ k, R.Legal n q k ∧ Valued G Guess g (n - k) (R.reply n k k) := by
    simp only [(plain _ _ _).1]
    induction q with
    | zero => rw [step]; grind
    | succ q ih => rw [step, Nat.add_sub_cancel, ih]; simp only [exists_eq_right]; grind
  refine R.induction fun n q ih => ?_
  have := h.above_iff n q g
  simp only [any n q, exists_eq_right, ← (plain n q _).2]
  grind

end Games.Rules
