// The searches that take `ss::threads{n}`. Link with the platform's threads library.
#pragma once

#include "statespace/enumerate.hpp"
#include "statespace/scale/partitioned_bfs.hpp"
#include "statespace/scale/team.hpp"
#include "statespace/scale/thread_exchange.hpp"
#include "statespace/scale/threaded_astar.hpp"
#include "statespace/scale/threaded_ida_star.hpp"
