#!/usr/bin/env bash
# Has Lean build folders that `fibnim prove --lean` wrote.
#
#   tests/lean/check.sh FOLDER...
#
# The checker is built once, in target/lean, and each folder starts from a copy of that build. Lake
# builds again whatever differs. The exit status is 1 unless every build succeeds.
set -euo pipefail

root=$(realpath "$(dirname "$0")/../..")
built=$root/target/lean
mkdir -p "$built"
cp -r "$root/lean"/. "$built"
(cd "$built" && lake build --quiet --wfail)

status=0
for folder in "$@"; do
  [[ -d $folder/checker/.lake ]] || cp -r "$built/.lake" "$folder/checker"
  started=$SECONDS
  if (cd "$folder" && lake build --quiet --wfail); then
    echo "$folder: Lean built it in $((SECONDS - started)) s."
  else
    status=1
  fi
done
exit $status
