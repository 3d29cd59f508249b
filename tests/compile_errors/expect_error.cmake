# Builds TARGET in BUILD, and passes if the first error contains WORDS.
set(ENV{LC_ALL} C)
execute_process(COMMAND ${CMAKE_COMMAND} --build ${BUILD} --target ${TARGET}
  OUTPUT_VARIABLE output ERROR_VARIABLE output)
string(REGEX MATCH "error: [^\n]*" first_error "${output}")
string(FIND "${first_error}" "${WORDS}" position)
if(position EQUAL -1)
  message(NOTICE "${output}")
  message(FATAL_ERROR "The first error does not say \"${WORDS}\"")
endif()
