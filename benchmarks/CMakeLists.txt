# One program, `bench`, from every source here. The peers are compared where they are installed.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)

statespace_require(benchmark)
add_executable(bench ${sources} ../examples/common/moving_ai.cpp ../examples/common/text.cpp)
target_include_directories(bench PRIVATE . ${PROJECT_SOURCE_DIR}/examples ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench PRIVATE statespace::statespace benchmark::benchmark Threads::Threads)

find_path(BOOST_GRAPH_INCLUDE_DIR boost/graph/astar_search.hpp)
if(BOOST_GRAPH_INCLUDE_DIR)
  target_include_directories(bench SYSTEM PRIVATE ${BOOST_GRAPH_INCLUDE_DIR})
  target_compile_definitions(bench PRIVATE STATESPACE_HAVE_BOOST_GRAPH)
endif()

find_path(LEMON_INCLUDE_DIR lemon/dijkstra.h)
find_library(LEMON_LIBRARY NAMES lemon emon)
if(LEMON_INCLUDE_DIR AND LEMON_LIBRARY)
  target_include_directories(bench SYSTEM PRIVATE ${LEMON_INCLUDE_DIR})
  target_link_libraries(bench PRIVATE ${LEMON_LIBRARY})
  target_compile_definitions(bench PRIVATE STATESPACE_HAVE_LEMON)
endif()
