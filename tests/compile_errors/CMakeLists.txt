# Each `#ifdef NAME  // words` section of mistakes.cpp must fail to compile, and the compiler's
# first error must contain those words. With no section chosen, the file must compile.
add_library(test_compile_errors OBJECT mistakes.cpp)
statespace_precompile(test_compile_errors)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS mistakes.cpp)
file(STRINGS mistakes.cpp sections REGEX "^#ifdef ")
foreach(section IN LISTS sections)
  string(REGEX MATCH "^#ifdef ([A-Z_]+) +// (.+)" section "${section}")
  set(macro ${CMAKE_MATCH_1})
  set(words ${CMAKE_MATCH_2})
  string(TOLOWER compile_errors_${macro} name)

  add_library(${name} OBJECT EXCLUDE_FROM_ALL mistakes.cpp)
  statespace_precompile(${name})
  target_compile_definitions(${name} PRIVATE ${macro})
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DTARGET=${name}
    -DWORDS=${words} -P ${CMAKE_CURRENT_SOURCE_DIR}/expect_error.cmake)
  set_tests_properties(${name} PROPERTIES LABELS toolchain RESOURCE_LOCK build_folder)
endforeach()
