// All of statespace that needs no threads, files or MPI.
#pragma once

#include "statespace/astar.hpp"
#include "statespace/bfs.hpp"
#include "statespace/bidirectional_bfs.hpp"
#include "statespace/core/make_problem.hpp"
#include "statespace/dijkstra.hpp"
#include "statespace/distances.hpp"
#include "statespace/dstar_lite.hpp"
#include "statespace/encoding/packed_array.hpp"
#include "statespace/encoding/permutation.hpp"
#include "statespace/grid/grid.hpp"
#include "statespace/jump_point_search.hpp"
#include "statespace/tools/check_problem.hpp"
#include "statespace/tools/compare.hpp"
#include "statespace/tools/graphviz.hpp"
#include "statespace/tools/log_observer.hpp"
#include "statespace/tools/solve.hpp"
