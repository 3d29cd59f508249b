# Builds consumer/ outside the checkout, once for each way of getting the library.
find_package(Git REQUIRED)
add_custom_target(test_package)

# The consumer takes robin-map from where this build did, so it never downloads.
FetchContent_GetProperties(tsl-robin-map SOURCE_DIR downloaded)
if(downloaded)
  set(robin_map -DFETCHCONTENT_SOURCE_DIR_TSL-ROBIN-MAP=${downloaded})
else()
  set(robin_map -Dtsl-robin-map_DIR=${tsl-robin-map_DIR})
endif()

set(ways install archive add_subdirectory fetch_content)
if(TARGET statespace::mpi)
  list(APPEND ways mpi_component)
endif()

foreach(way IN LISTS ways)
  add_test(NAME package_${way} COMMAND ${CMAKE_COMMAND} -DWAY=${way}
    -DCHECKOUT=${PROJECT_SOURCE_DIR} -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER}
    -DGIT=${GIT_EXECUTABLE} -DROBIN_MAP=${robin_map} -P ${CMAKE_CURRENT_SOURCE_DIR}/consume.cmake)
  set_tests_properties(package_${way} PROPERTIES LABELS toolchain)
endforeach()
