/-!
# Take-away games

The theorems of this folder each say that one equation has just one solution, since every move
leaves a smaller pile. So a guess that satisfies it is right. They know nothing of a particular
game: they are told its definitions by hypotheses named `unfolds`.
-/

namespace Games

/-- From a pile of `n` stones with the limit `q`, a take of `k` leaves `(n - k, reply n q k)`. -/
structure Rules where
  Legal : (n q k : Nat) → Prop
  reply : (n q k : Nat) → Nat
  shrinks : ∀ {n q k}, Legal n q k → n - k < n := by grind

/-- What holds of a state whenever it holds after each of its moves, holds of every state. -/
theorem Rules.induction (R : Rules) {P : Nat → Nat → Prop}
    (step : ∀ n q, (∀ k, R.Legal n q k → P (n - k) (R.reply n q k)) → P n q) (n q) : P n q := by
  induction n using Nat.strongRecOn generalizing q with
  | _ n ih => exact step n q fun _ legal => ih _ (R.shrinks legal) _

end Games
