// Run under mpirun. Every process makes the same checks.
#include <cstdlib>
#include <statespace/mpi.hpp>
#include <stdexcept>

#include "scale/spaces.hpp"

namespace {

int start_mpi() {
  static const int rank = [] {
    MPI_Init(nullptr, nullptr);
    std::atexit([] { MPI_Finalize(); });
    return ss::detail::mpi_rank(MPI_COMM_WORLD);
  }();
  return rank;
}

TEST_CASE("processes give the same counts and costs, within the same limits") {
  start_mpi();
  const auto venue = [] { return ss::mpi{}; };
  spaces::check_enumeration(venue);
  spaces::check_paths(venue);
  spaces::check_limits(venue);
  spaces::check_packed_keys(venue, 40);
  // Batches of a few states each use up the open sends.
  const explore::pancakes eight{8};
  CHECK(ss::enumerate(eight, eight.solved(), venue(), {.max_bytes = 20'000}).layers ==
        spaces::pancake_8);
}

TEST_CASE("one process cancels them all") {
  const std::atomic<bool> cancel{start_mpi() == 0};
  const explore::pancakes eight{8};
  CHECK(ss::enumerate(eight, eight.solved(), ss::mpi{}, {.cancel = &cancel}).status ==
        ss::status::cancelled);
}

// These two end the run, and CMakeLists.txt checks their messages.
TEST_CASE("exception", "[.]") {
  support::graph<> g = support::random_graph(1, 500, 2000);
  if (start_mpi() == 1) {
    for (auto& edge : g.edges) edge.cost = -1;
  }
  ss::bfs(g, 0, -1, ss::mpi{});
}

TEST_CASE("disagreement", "[.]") {
  const int rank = start_mpi();
  ss::bfs(support::graph<>{"S T"}, rank, 1, ss::mpi{});
}

}  // namespace
