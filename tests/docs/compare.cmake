# Runs PROGRAM and checks its output. EXPECTED is a folder with a file for each block whose output
# the page shows, named by the block's line. A program of several blocks marks where each begins.
execute_process(COMMAND ${PROGRAM} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)

file(GLOB lines RELATIVE ${EXPECTED} ${EXPECTED}/*)
foreach(line IN LISTS lines)
  string(REGEX REPLACE "^.*<block ${line}>\n" "" printed "${output}")
  string(REGEX REPLACE "<block [0-9]+>.*" "" printed "${printed}")
  file(READ ${EXPECTED}/${line} shown)
  foreach(text printed shown)
    string(REGEX REPLACE "[ \r]*\n" "\n" ${text} "${${text}}\n")
    string(REGEX REPLACE "\n+$" "" ${text} "${${text}}")
  endforeach()
  if(NOT printed STREQUAL shown)
    message(NOTICE "--- printed\n${printed}\n--- shown\n${shown}\n---")
    message(SEND_ERROR "The block at line ${line} does not print what the page shows.")
  endif()
endforeach()
