#!/usr/bin/env bash
# Has Lean build a proof and a failure that fibnim exports, and reject the proof with planted faults.
#
#   tests/lean/run.sh FIBNIM
set -euo pipefail

fibnim=$(realpath "${1:?the fibnim program}")
check=$(realpath "$(dirname "$0")/check.sh")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
  echo "FAILED: $1" >&2
  exit 1
}

"$fibnim" prove 'wins(n, q) <=> q >= z(n, 1)' --lean proved >/dev/null
# It fails at a pile of 31 digits, and is too large for the kernel.
"$fibnim" prove 'remoteness(n) + least_take(n) < 10^30' --lean failing >/dev/null || (($? == 1))
grep -q _native failing/Proof.lean || fail "no export tries the compiler"
! grep -q _native proved/Proof.lean || fail "the theorem trusts the compiler"
"$check" proved failing

# plant WHAT FILE EDIT SAYING: after that edit by sed, the build must fail and say this.
plant() {
  rm -rf planted
  cp -r proved planted
  sed -i "$3" "planted/$2"
  ! cmp -s {proved,planted}/"$2" || fail "$1 changed nothing"
  ! "$check" planted >log 2>&1 || fail "Lean accepts $1"
  grep -q "$4" log || fail "Lean rejects $1 for another reason: $(cat log)"
  echo "Lean rejects $1."
}

plant "a changed rule" Game.lean 's/:= 2 \* k/:= 2 * k + 1/' "Lemmas.lean.*this is false"
plant "a changed arrow" Guesses.lean '0,/^1 0 -> [0-9]*/s//1 0 -> 0/' "Lemmas.lean.*this is false"
plant "a false statement" Statement.lean 's/q ≥ p/q > p/' "Proof.lean.*this is false"
plant "an axiom" Proof.lean 's/^theorem Proof : Claim := .*/axiom cheat : Claim\ntheorem Proof : Claim := cheat/' "does not match"
