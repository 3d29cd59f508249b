# `./run fuzz`: it needs clang's libFuzzer, and is not part of the default build.
set(common ${PROJECT_SOURCE_DIR}/examples/common)
add_executable(fuzz EXCLUDE_FROM_ALL
  loaders.cpp ${common}/letter_grid.cpp ${common}/moving_ai.cpp ${common}/text.cpp)
target_include_directories(fuzz PRIVATE .. ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(fuzz PRIVATE statespace::statespace)
target_compile_definitions(fuzz PRIVATE _GLIBCXX_ASSERTIONS)
target_compile_options(fuzz PRIVATE -O1 -fsanitize=fuzzer)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
