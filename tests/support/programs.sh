# Sourced by the tests that run programs, with the programs' folder as $1.
set -u
PATH=$1:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit 1
exec </dev/null
failures=0

# expect CODE PATTERN COMMAND...: the exit code, and a glob for the output with lines joined by "|".
# The output is standard error if the code is 1 or 2.
expect() {
  local code=$1 pattern=$2 shown=out
  shift 2
  "$@" >out 2>err
  local status=$?
  if ((code == 1 || code == 2)); then shown=err; fi
  if ((status != code)) || [[ $(paste -sd'|' $shown) != $pattern ]]; then
    echo "FAILED: $* gave $status, and should give $code and: $pattern"
    cat out err
    failures=$((failures + 1))
  fi
}

searches_of() { "$1" --help | sed -n 's/.*--algorithm.*{\(.*\)}.*/\1/p' | tr , ' '; }
