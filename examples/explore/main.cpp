// Counts every state of a puzzle by its distance from the solved one: on one core or several, on
// disk, or under mpirun. Only the third argument of `enumerate` changes.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <optional>
#include <statespace/disk.hpp>
#include <statespace/threads.hpp>
#include <string>
#include <string_view>

#include "common/command_line.hpp"
#include "common/report.hpp"
#include "common/solver.hpp"
#include "explore/problem.hpp"

#ifdef EXPLORE_WITH_MPI
#include <statespace/mpi.hpp>
#endif

namespace {

struct request {
  std::string puzzle = "pancake-9";
  std::int64_t threads = 1;
  std::int64_t depth = -1;
  std::string folder;
  bool no_rank = false;
  bool under_mpirun = false;
  bool prints = true;
};

using counts = ss::enumeration<std::uint64_t>;

template <class Visited, class P>
counts count_states(const P& problem, const request& asked, ss::limits<int> limits) {
  example::progress_line progress;
  if (asked.depth >= 0) limits.max_cost = static_cast<int>(asked.depth);
  const auto run = [&](const auto&... where) {
    return ss::enumerate<Visited>(problem, problem.solved(), where..., limits, progress);
  };
#ifdef EXPLORE_WITH_MPI
  if (asked.under_mpirun) return run(ss::mpi{});
#endif
  if (!asked.folder.empty()) return run(ss::disk{asked.folder, asked.puzzle});
  return asked.threads == 1 ? run() : run(ss::threads{asked.threads});
}

void print_histogram(const counts& found) {
  if (found.layers.empty()) return;
  const std::uint64_t widest = std::ranges::max(found.layers);
  const auto digits = static_cast<int>(example::with_commas(widest).size());
  for (std::size_t depth = 0; depth < found.layers.size(); ++depth) {
    const std::uint64_t size = found.layers[depth];
    std::cout << std::setw(4) << depth << "  " << std::setw(digits) << example::with_commas(size)
              << ' ' << std::string((size * 50 + widest - 1) / widest, '#') << '\n';
  }
}

std::string ending(const counts& found) {
  if (found) return "radius " + std::to_string(found.radius());
  if (found.status == ss::status::cancelled) return "interrupted";
  if (found.limit == ss::limit::cost) return "stopped by --depth";
  if (found.limit == ss::limit::timeout) return "stopped by --timeout";
  return "stopped by --max-memory";
}

template <class P>
void explore_space(const P& problem, const request& asked, const example::settings& flags) {
  const ss::limits<int> limits = example::limits_of<int>(flags);
  const counts found = asked.no_rank ? count_states<ss::visited::flat>(problem, asked, limits)
                                     : count_states<ss::visited::automatic>(problem, asked, limits);
  if (!asked.prints) return;
  if (flags.quiet) {
    for (const std::uint64_t size : found.layers) std::cout << size << '\n';
    if (!found && found.limit != ss::limit::cost) std::cout << "?\n";
  } else {
    print_histogram(found);
    std::cout << asked.puzzle << ": " << example::with_commas(found.count()) << " states, "
              << ending(found) << " ("
              << example::format_bytes(static_cast<double>(found.stats.peak_bytes)) << ", "
              << example::format_seconds(found.stats.seconds) << ")\n";
    if (found)
      std::cout << "A farthest state: " << problem.describe(std::ranges::min(found.farthest))
                << '\n';
  }
  if (found.status == ss::status::cancelled) throw example::interrupted{};
}

unsigned size_from(std::string_view text, unsigned most, const std::string& rule) {
  const std::optional<std::int64_t> size = example::to_integer(text);
  if (!size || *size < 1 || *size > most) throw example::input_error{rule};
  return static_cast<unsigned>(*size);
}

void explore_puzzle(const request& asked, const example::settings& flags) {
  if (int{asked.under_mpirun} + int{asked.threads != 1} + int{!asked.folder.empty()} > 1) {
    throw example::input_error{"choose one of --threads, --disk and mpirun"};
  }
  const std::string_view name = asked.puzzle;
  const std::string_view size = name.substr(name.find('-') + 1);
  constexpr unsigned most = explore::arrangements::max_size;
  if (name == "cube2") return explore_space(explore::pocket_cube{}, asked, flags);
  if (name.starts_with("pancake-")) {
    const unsigned count = size_from(size, most, "pancake-N needs an N from 1 to 16");
    return explore_space(explore::pancakes{count}, asked, flags);
  }
  if (name.starts_with("hanoi-")) {
    const unsigned discs =
        size_from(size, explore::hanoi::max_discs, "hanoi-N needs an N from 1 to 31");
    return explore_space(explore::hanoi{discs}, asked, flags);
  }
  if (const std::size_t x = size.find('x');
      name.starts_with("tiles-") && x != std::string_view::npos) {
    const std::string rule = "tiles-RxC needs from 1 to 16 cells";
    const unsigned rows = size_from(size.substr(0, x), most, rule);
    const unsigned columns = size_from(size.substr(x + 1), most / rows, rule);
    return explore_space(explore::tiles{rows, columns}, asked, flags);
  }
  throw example::input_error{example::quote(name) +
                             " is not pancake-N, tiles-RxC, hanoi-N or cube2"};
}

// Starting MPI takes a while and opens sockets, so it is done only under a launcher.
bool launched_by_mpirun() {
  return std::getenv("OMPI_COMM_WORLD_SIZE") != nullptr || std::getenv("PMI_SIZE") != nullptr ||
         std::getenv("PMIX_RANK") != nullptr;
}

}  // namespace

int main(int argc, char** argv) {
  request asked;
  example::command_line options{"explore",
                                "Counts a puzzle's states at each distance from the solved one. "
                                "With --quiet it prints one count a line."};
  options.option("puzzle", asked.puzzle, "pancake-N, tiles-RxC, hanoi-N (four pegs) or cube2");
  options.option("--threads", asked.threads, "The number of threads", 1, ss::threads::max_count);
  options.option("--disk", asked.folder, "Keep the layers in this folder, and resume from it");
  options.option("--depth", asked.depth, "The last distance to count", 0, 1'000'000'000);
  options.flag("--no-rank", asked.no_rank, "Hash the states, as for a problem without rank");
  asked.under_mpirun = launched_by_mpirun();
  return options.run(argc, argv, [&] {
    asked.puzzle = example::lower_case(asked.puzzle);
    if (!asked.under_mpirun) return explore_puzzle(asked, options.shared());
#ifdef EXPLORE_WITH_MPI
    MPI_Init(nullptr, nullptr);
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    asked.prints = rank == 0;
    // After an exception MPI is not finalised, which tells mpirun to end the other processes.
    explore_puzzle(asked, options.shared());
    MPI_Finalize();
#else
    throw example::input_error{"this program was built without MPI"};
#endif
  });
}
