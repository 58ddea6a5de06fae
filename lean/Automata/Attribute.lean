import Lean

/--
Tags a `Formula` that the tactics may always use, such as one for `fun x => x 0 ≤ x 1`. That of a
function has the form `fun x => x 0 = f (x 1) …`. Arguments of the type `Nat` stand for numerals.
-/
register_label_attr automatic
