# Compiles and runs the ```cpp blocks of README.md and docs/*.md.
#
# - A block with `int main(` is a program of its own, compiled exactly as written.
# - A page's other blocks make one program, in order, after prelude.hpp. Definitions that start in
#   the first column go before main. Each block's statements open a scope inside the last one's.
# - If the next fenced block is ```text, it is what the block must print.
# - ```cpp norun is compiled but not run, and ```cpp signature is not compiled.
include(extract.cmake)

add_custom_target(test_docs)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})

foreach(page IN LISTS pages)
  cmake_path(GET page STEM stem)
  string(TOLOWER docs_${stem} name)
  add_custom_target(test_${name})
  add_dependencies(test_docs test_${name})

  extract_programs(${page} ${name} programs)
  foreach(program IN LISTS programs)
    set(base ${CMAKE_CURRENT_BINARY_DIR}/${program})
    file(STRINGS ${base}.cpp uses_mpi REGEX "statespace/mpi.hpp")
    if(uses_mpi AND NOT TARGET statespace::mpi)
      continue()
    endif()

    add_executable(${program} ${base}.cpp)
    add_dependencies(test_${name} ${program})
    target_include_directories(${program} PRIVATE . ${PROJECT_SOURCE_DIR}/examples)
    target_link_libraries(${program} PRIVATE statespace::statespace Threads::Threads)
    if(uses_mpi)
      target_link_libraries(${program} PRIVATE statespace::mpi)
    elseif(program STREQUAL name)
      statespace_precompile(${program})
    endif()
    if(NOT MSVC)
      # A snippet may name a value only to show it.
      target_compile_options(${program} PRIVATE -Wno-shadow -Wno-unused -Wno-unused-parameter)
    endif()

    if(EXISTS ${base}.expected)
      add_test(NAME ${program} COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${program}>
        -DEXPECTED=${base}.expected -P ${CMAKE_CURRENT_SOURCE_DIR}/compare.cmake)
    endif()
  endforeach()
endforeach()
