#!/usr/bin/env bash
# copy_out.sh CMAKE CHECKOUT BUILD [CMAKE OPTIONS]: installs the library, then copies examples out of
# the tree as docs/examples.md describes, builds them and runs them.
set -euo pipefail
cmake=$1 examples=$2/examples build=$3
shift 3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset DESTDIR
"$cmake" --install "$build" --prefix "$work/installed" >/dev/null
options=("$@" -DCMAKE_PREFIX_PATH="$work/installed" -DCMAKE_BUILD_TYPE=None --no-warn-unused-cli)

cp -r "$examples/starter" mine
"$cmake" -S mine -B mine/build "${options[@]}"
"$cmake" --build mine/build
[[ $(mine/build/starter) == "2 moves: (0,0) "*" (1,1)"$'\n'"4 moves: (0,0) "*" (2,2)" ]]

mkdir puzzles
cp -r "$examples"/{CMakeLists.txt,common,water_jugs} puzzles
"$cmake" -S puzzles -B puzzles/build "${options[@]}"
"$cmake" --build puzzles/build
[[ $(puzzles/build/water_jugs --quiet 3 5 to 4) == 6 ]]

# Building every example again would take minutes. They build alike if none reaches outside its own
# folder and common/, as only the demo does.
for folder in "$examples"/*/; do
  name=$(basename "$folder")
  [[ $name == demo ]] && continue
  if grep -rn '#include "' "$folder" | grep -Ev "#include \"(common/|statespace/|$name/|[a-z_]+\.hpp)"; then
    echo "$name needs a file that would not be copied with it" >&2
    exit 1
  fi
done
