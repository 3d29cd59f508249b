if(NOT STATESPACE_BUILD_EXAMPLES)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
statespace_add_test(examples ${sources})
target_link_libraries(test_examples PRIVATE example_common)

# The programs, through their command lines.
set(programs
  demo klotski maze road_network rush_hour sliding_puzzle sokoban starter water_jugs word_ladder)
add_dependencies(test_examples ${programs})
add_test(NAME examples_programs
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/programs.sh $<TARGET_FILE_DIR:maze>)

# A downloaded CLI11 is not installed where a copy could find it.
FetchContent_GetProperties(CLI11 SOURCE_DIR downloaded)
if(STATESPACE_INSTALL AND NOT downloaded)
  add_test(NAME examples_copied_out COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/copy_out.sh
    ${CMAKE_COMMAND} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}
    -G ${CMAKE_GENERATOR} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCLI11_DIR=${CLI11_DIR}
    -Dtsl-robin-map_DIR=${tsl-robin-map_DIR})
  set_tests_properties(examples_copied_out PROPERTIES LABELS toolchain)
endif()
