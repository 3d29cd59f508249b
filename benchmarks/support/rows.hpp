// How a benchmark is registered. A row is named WORKLOAD/SOLVER, and the table compares the rows of
// one workload: their times with the first row's, and their answers with the expected one.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace bench {

/// What one pass over a workload's queries gave.
struct tally {
  double answer = 0;  ///< The sum of the costs, with -1 for each goal that was not reached.
  std::uint64_t expanded = 0;
  std::uint64_t stored = 0;      ///< By the query that needed the most memory.
  std::uint64_t peak_bytes = 0;  ///< 0 if unknown.
  bool missed_a_goal = false;

  void add(double cost, std::uint64_t expansions, std::uint64_t states, std::uint64_t bytes) {
    answer += cost;
    missed_a_goal |= cost < 0;
    expanded += expansions;
    if (std::pair{bytes, states} > std::pair{peak_bytes, stored})
      peak_bytes = bytes, stored = states;
  }
  /// Adds one of the library's results.
  void add(const auto& result) {
    add(result ? static_cast<double>(result.cost) : -1, result.stats.expanded, result.stats.stored,
        result.stats.peak_bytes);
  }
};

/// What a row's answer must be.
struct expectation {
  /// A published or independently computed answer. Without one, the first row of the workload
  /// gives it, and is run untimed if the filter left it out.
  std::optional<double> answer = std::nullopt;
  /// For searches that are not optimal: the answer may be up to this many times as large, and
  /// every goal must be reached.
  double factor = 1;
};

/// Empty if the answer is `right`, or up to `factor` times that. Otherwise a label that says what
/// is wrong, and the run will fail.
std::string check(const tally& found, double right, double factor = 1);

/// One timed pass.
using pass = std::function<tally()>;

/// Registers a row. `prepare` does the untimed work and returns the pass; it is called only if the
/// row is run, and what it made is freed afterward.
void add_pass(const std::string& workload, const std::string& solver, std::function<pass()> prepare,
              const expectation& expected = {});

/// Registers a row that times `solve(input)` on the input that `make()` gives.
template <class Make, class Solve>
void add_row(const std::string& workload, const std::string& solver, Make make, Solve solve,
             const expectation& expected = {}) {
  add_pass(
      workload, solver,
      [=]() -> pass {
        return
            [solve, input = std::make_shared<decltype(make())>(make())] { return solve(*input); };
      },
      expected);
}

/// `const bench::section name{[] { bench::add_row(...); }};` at file scope registers rows when the
/// program starts.
struct section {
  explicit section(void (*add_rows)());
};

}  // namespace bench
