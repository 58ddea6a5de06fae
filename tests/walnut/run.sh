#!/usr/bin/env bash
# Has Walnut check the induction of every lemma, and refute a lemma with a planted fault.
#
#   tests/walnut/run.sh FIBNIM WALNUT [OPTIONS OF `fibnim lemmas`]
#
# WALNUT is Walnut's folder, as in check.sh. The options are `--grundy-to 8` unless given.
set -euo pipefail

fibnim=$(realpath "${1:?the fibnim program}")
WALNUT=$(realpath "${2:?the folder of Walnut}")
export WALNUT
check=$(realpath "$(dirname "$0")/check.sh")
shift 2
(($#)) || set -- --grundy-to 8
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

"$fibnim" lemmas --walnut lemmas "$@" >/dev/null
"$check" lemmas

# As far as the first induction, of a lemma that is wrong about the one state (100, 7).
cp -r lemmas planted
numeration=$(head -n 1 "lemmas/Automata Library/wins.txt" | cut -d ' ' -f 1)
{
  echo "def planted \"?$numeration \$wins(n,q) ^ (n=100 & q=7)\";"
  sed 's/\$wins/$planted/g; /^eval wins_induction/q' "lemmas/Command Files/lemmas.txt"
  echo 'quit;'
} >"planted/Command Files/lemmas.txt"
said=$("$check" planted 2>&1 || true)
if [[ $said != *"FALSE for 1,"* ]]; then
  echo "FAILED: $said" >&2
  exit 1
fi
echo "Walnut says FALSE for a planted fault."
