# Each folder here becomes the Catch2 program test_<folder>, unless it has a CMakeLists.txt.
statespace_require(Catch2)

# Catch2's main, and what every test may include.
add_library(test_support OBJECT support/catch_main.cpp)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(test_support PUBLIC statespace::statespace Threads::Threads)
if(TARGET Catch2::Catch2WithMain)
  target_link_libraries(test_support PUBLIC Catch2::Catch2WithMain)
else()
  target_link_libraries(test_support PUBLIC Catch2::Catch2)
  set_source_files_properties(support/catch_main.cpp PROPERTIES
    COMPILE_DEFINITIONS CATCH_CONFIG_MAIN SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
endif()
# The library's headers are left out, so that a change to one rebuilds only the tests that use it.
target_precompile_headers(test_support PRIVATE support/catch.hpp
  <algorithm> <chrono> <filesystem> <fstream> <functional> <map> <random> <sstream> <tsl/robin_set.h>)

# statespace_add_test(NAME SOURCES...) builds the program test_NAME and runs it as the test NAME.
function(statespace_add_test name)
  add_executable(test_${name} ${ARGN})
  target_link_libraries(test_${name} PRIVATE test_support)
  target_precompile_headers(test_${name} REUSE_FROM test_support)
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp */CMakeLists.txt)
list(TRANSFORM files REPLACE "/.*" "" OUTPUT_VARIABLE areas)
list(REMOVE_DUPLICATES areas)
list(REMOVE_ITEM areas platforms support)
foreach(area IN LISTS areas)
  if(${area}/CMakeLists.txt IN_LIST files)
    add_subdirectory(${area})
  else()
    file(GLOB sources ${area}/*.cpp)
    statespace_add_test(${area} ${sources})
  endif()
endforeach()
