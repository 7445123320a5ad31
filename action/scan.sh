#!/usr/bin/env bash
# The scan step of action.yml. Its inputs are the INPUT_ variables.
set -euo pipefail
shopt -s dotglob nullglob

work=$(mktemp -d "${RUNNER_TEMP:-${TMPDIR:-/tmp}}/memaudit.XXXXXX")
ref=${INPUT_TRUSTED_REF:-}
since=${INPUT_SINCE:-}
arguments=("--fail-on=${INPUT_FAIL_ON:-high}" -o "$work/report.sarif" -o "$work/report.md")

output() { echo "$1=$2" >>"${GITHUB_OUTPUT:-/dev/null}"; }
fail() {
  echo "memaudit: $1" >&2
  output exit-code 2
  exit 2
}

# A policy names its `artifacts` folder from where it lies, so its copy gets the same neighbours.
link_surroundings() {
  local folder=$1 entry
  while [ "$folder" != . ]; do
    folder=$(dirname -- "$folder")
    for entry in "$PWD/$folder"/*; do
      [ -e "$2/$folder/${entry##*/}" ] || ln -s "$entry" "$2/$folder/"
    done
  done
}

# Passes a file or folder as the trusted revision has it, so that a pull request cannot excuse itself.
trusted() {
  local option=$1 path=${2%/} entry name copy=$work/$1 found=
  if [ -z "$ref" ] || [[ $path = /* ]]; then
    arguments+=("--$option=$path")
    return
  fi
  ref=$(git rev-parse --verify --quiet --end-of-options "$ref^{commit}") ||
    fail "the checkout lacks the target branch. Give actions/checkout 'fetch-depth: 0'."
  while IFS= read -r -d '' entry; do
    name=${entry#*$'\t'}
    [[ /$name/ != */../* ]] || fail "the $option must be inside the checkout."
    mkdir -p "$(dirname "$copy/$name")"
    git cat-file blob "$ref:./$name" >"$copy/$name"
    found=yes
  done < <(git --literal-pathspecs ls-tree -r -z "$ref" -- "$path")
  if [ -n "$found" ]; then
    arguments+=("--$option=$copy/$path")
    [ "$option" != policy ] || link_surroundings "$path" "$copy"
  elif [ -e "$path" ]; then
    echo "memaudit: the $option is not on the target branch, so it counts only once it is merged." >&2
    # The pull request that adopts the gate answers for what it changes, not for what was there.
    [ "$option" != baseline ] || since=${since:-$ref}
  else
    fail "the $option input names nothing in this repository."
  fi
}

[ -z "${INPUT_BASELINE:-}" ] || trusted baseline "$INPUT_BASELINE"
[ -z "${INPUT_RULES:-}" ] || trusted rules "$INPUT_RULES"
case ${INPUT_POLICY:-} in
  "") ;;
  strict) arguments+=(--policy=strict) ;;
  *) trusted policy "$INPUT_POLICY" ;;
esac
[ -z "$since" ] || arguments+=("--since=$since")
[ "${INPUT_NO_MODEL:-}" != true ] || arguments+=(--no-model)

arguments+=(--)
while IFS= read -r path; do
  [ -z "$path" ] || arguments+=("$path")
done <<<"${INPUT_PATH:-.}"

code=0
memaudit scan "${arguments[@]}" || code=$?
output exit-code "$code"
if [ -f "$work/report.md" ]; then
  output sarif "$work/report.sarif"
  output markdown "$work/report.md"
  cat "$work/report.md" >>"${GITHUB_STEP_SUMMARY:-/dev/null}"
fi
exit "$code"
