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

# Compiling every example again would take minutes. So each of the others, alone beside common/, is
# configured and then built with the preprocessor for a compiler, which finds any file that it lacks.
"$cmake" -S puzzles -B puzzles/build -DCMAKE_CXX_FLAGS=-E -DCMAKE_CXX_LINKER_LAUNCHER=true
last=water_jugs
builds_alone() {
  rm -r "puzzles/$last" && cp -r "$examples/$1" puzzles && last=$1 &&
    "$cmake" -S puzzles -B puzzles/build && "$cmake" --build puzzles/build --target "$1"
}
for main in "$examples"/*/main.cpp; do
  name=$(basename "${main%/*}")
  [[ $name == demo || $name == starter ]] || builds_alone "$name"
done
# The demo needs sliding_puzzle's folder, so it shows that the check can fail.
if builds_alone demo >demo.log 2>&1; then exit 1; fi
grep -q "sliding_puzzle/.*hpp" demo.log
