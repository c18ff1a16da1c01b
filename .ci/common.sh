# Sourced by the checks beside it. It gives them the project's root, and a scratch folder with a space in its path.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
scratch=$(mktemp -d "${TMPDIR:-/tmp}/aicsim check.XXXXXX")
trap 'rm -rf "$scratch"' EXIT

fail() {
  echo "FAIL: $*" >&2
  exit 1
}

# blocks LANGUAGE FILE...: the lines inside a page's code blocks of that language.
blocks() {
  awk -v fence='```'"$1" '/^```/ { inside = $0 == fence; next } inside' "${@:2}"
}
