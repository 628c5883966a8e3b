#!/usr/bin/env bash
# Runs a command with actionlint on the PATH, which checks the workflow in the docs.
set -euo pipefail

if ! command -v actionlint >/dev/null; then
  programs=${XDG_CACHE_HOME:-$HOME/.cache}/trialbook-actionlint
  [ -x "$programs/bin/actionlint" ] || micromamba create --yes --quiet --prefix "$programs" --override-channels --channel conda-forge actionlint >&2
  PATH=$PATH:$programs/bin
fi
exec "$@"
