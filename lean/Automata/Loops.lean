/-!
# Loops that the kernel runs quickly

The kernel is several times slower on structural recursion than on a bare recursor, for which the
compiler has no code. So each hot loop is a recursor, with a compiled twin that is proved equal.
-/

namespace Automata

/-- Whether `f` holds of all numbers below `n`. -/
noncomputable def allBelow (n : Nat) (f : Nat → Bool) : Bool :=
  Nat.rec true (fun i rest => Bool.rec false rest (f i)) n

@[specialize] def allBelow.compiled (n : Nat) (f : Nat → Bool) : Bool :=
  match n with
  | 0 => true
  | n + 1 => f n && compiled n f

@[csimp] theorem allBelow_eq : @allBelow = @allBelow.compiled := by
  funext n f
  induction n with
  | zero => rfl
  | succ n ih => rw [allBelow.compiled, ← ih, allBelow]; dsimp only; cases f n <;> rfl

@[simp] theorem allBelow_iff {n f} : allBelow n f = true ↔ ∀ i < n, f i = true := by
  rw [allBelow_eq]
  induction n <;> grind [allBelow.compiled]

/-- `List.all`. -/
noncomputable def allOf {α : Type} (l : List α) (f : α → Bool) : Bool :=
  List.rec true (fun a _ rest => Bool.rec false rest (f a)) l

@[simp] theorem allOf_eq_all {α} {l : List α} {f} : allOf l f = l.all f := by
  induction l with
  | nil => rfl
  | cons a l ih => rw [List.all, ← ih, allOf]; dsimp only; cases f a <;> rfl

@[inline] def allOf.compiled {α : Type} (l : List α) (f : α → Bool) : Bool := l.all f

@[csimp] theorem allOf_eq : @allOf = @allOf.compiled := by funext; exact allOf_eq_all

/-- Whether two lists are equal. -/
noncomputable def same (l : List Nat) : List Nat → Bool :=
  List.rec (List.rec true fun _ _ _ => false)
    (fun a _ rest => List.rec false fun b m _ => Bool.rec false (rest m) (a.beq b)) l

@[simp] theorem same_eq_beq {l m} : same l m = (l == m) := by
  induction l generalizing m with
  | nil => cases m <;> rfl
  | cons a l ih =>
    obtain _ | ⟨b, m⟩ := m
    · rfl
    · show (Bool.rec false (same l m) (a.beq b) : Bool) = _
      cases h : a.beq b
      · simp [Nat.ne_of_beq_eq_false h]
      · simp [Nat.eq_of_beq_eq_true h, ih]

def same.compiled (l m : List Nat) : Bool := l == m

@[csimp] theorem same_eq : @same = @same.compiled := by funext; exact same_eq_beq

/-- Adds `a` to a set, which is kept as an ascending list. -/
noncomputable def addTo (a : Nat) (l : List Nat) : List Nat :=
  List.rec [a]
    (fun b l rest => Bool.rec (b :: rest) (Bool.rec (a :: b :: l) (b :: l) (a.beq b)) (a.ble b)) l

def addTo.compiled (a : Nat) : List Nat → List Nat
  | [] => [a]
  | all@(b :: l) => bif a.ble b then (bif a.beq b then all else a :: all) else b :: compiled a l

@[csimp] theorem addTo_eq : @addTo = @addTo.compiled := by
  funext a l
  induction l with
  | nil => rfl
  | cons b l ih =>
    rw [addTo.compiled, ← ih, addTo]; dsimp only; cases a.ble b <;> cases a.beq b <;> rfl

@[simp] theorem mem_addTo {a b l} : b ∈ addTo a l ↔ b = a ∨ b ∈ l := by
  rw [addTo_eq]
  induction l with
  | nil => simp [addTo.compiled]
  | cons c l ih => simp only [addTo.compiled, cond_eq_ite, Nat.beq_eq]; grind

end Automata
