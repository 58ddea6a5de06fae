#!/usr/bin/env bash
# Has Walnut check folders that `fibnim prove --walnut` or `fibnim lemmas --walnut` wrote.
#
#   WALNUT=~/Walnut tests/walnut/check.sh FOLDER...
#
# WALNUT is a folder that holds Walnut's `Custom Bases/` and, anywhere below it, its one jar. It and
# the others are only read. The exit status is 1 unless every `eval` is TRUE.
set -euo pipefail

walnut=$(realpath "${WALNUT:?the folder of Walnut}")
jar=$(find "$walnut" -iname 'walnut*.jar' -print -quit)
if [[ ! $jar || ! -d "$walnut/Custom Bases" ]]; then
  echo "$walnut needs Walnut's jar and its Custom Bases" >&2
  exit 2
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

status=0
for folder in "$@"; do
  rm -rf "${work:?}"/*
  mkdir "$work"/{Result,"Automata Library","Word Automata Library"}
  cp -r "$walnut/Custom Bases" "$folder"/. "$work"
  commands=$(basename "$work/Command Files"/*.txt)
  started=$SECONDS
  # Walnut exits with 0 whatever happens, so only its words count.
  (cd "$work" && java -cp "$jar" Main.Prover "$commands" </dev/null >log 2>&1) || true
  asked=$(grep -c '^eval ' "$work/Command Files/$commands")
  confirmed=$(grep -cx TRUE "$work/log" || true)
  refuted=$(grep -cx FALSE "$work/log" || true)
  echo "$folder: of $asked, Walnut says TRUE for $confirmed and FALSE for $refuted, in $((SECONDS - started)) s."
  if ((confirmed != asked)); then
    grep -vE '^(TRUE|_*|.* states - .*|Total computation time.*)$' "$work/log" | tail -n 5 | cut -c 1-300 >&2
    status=1
  fi
done
exit $status
