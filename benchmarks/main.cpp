// Runs the registered rows on Google Benchmark, checks every answer, and prints one table.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

#include "support/rows.hpp"

namespace bench {
namespace {

std::vector<void (*)()>& sections() {
  static std::vector<void (*)()> all;
  return all;
}

struct reference {
  std::function<pass()> first_row;
  std::optional<double> answer;
};
std::map<std::string, reference> references;
bool all_right = true;

class table : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override {
    PrintBasicContext(&GetErrorStream(), context);
    std::printf("%-28s %-36s %11s %8s %13s %11s\n", "workload", "solver", "time", "speed-up",
                "expansions/s", "bytes/state");
    return true;
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type == Run::RT_Iteration) print(run);
    }
  }

 private:
  void print(const Run& run) {
    const std::string name = run.run_name.function_name;
    const std::size_t slash = name.find('/');
    const double seconds = run.real_accumulated_time / static_cast<double>(run.iterations);
    const bool first = name.substr(0, slash) != workload_;
    if (first) workload_ = name.substr(0, slash), first_seconds_ = seconds;
    std::printf("%s%-28s %-36s %8.3f ms %7.2fx", first ? "\n" : "", first ? workload_.c_str() : "",
                name.substr(slash + 1).c_str(), seconds * 1e3, first_seconds_ / seconds);
    const auto counter = [&](const char* key) {
      return run.counters.contains(key) ? run.counters.at(key).value : 0;
    };
    if (counter("expansions") > 0) std::printf(" %11.2f M", counter("expansions") / 1e6);
    if (counter("bytes_per_state") > 0) std::printf(" %11.1f", counter("bytes_per_state"));
    std::printf(" %s\n", run.report_label.c_str());
    std::fflush(stdout);
  }

  std::string workload_;
  double first_seconds_ = 0;
};

}  // namespace

section::section(void (*add_rows)()) { sections().push_back(add_rows); }

std::string check(const tally& found, double right, double factor) {
  const double rounding = 1e-9 * std::abs(right);
  const bool agrees = found.answer >= right - rounding &&
                      found.answer <= std::max(right, right * factor) + rounding;
  if (agrees && (factor == 1 || !found.missed_a_goal)) return "";
  all_right = false;
  return agrees ? "WRONG: a goal was not reached"
                : "WRONG: " + std::to_string(found.answer) + " for " + std::to_string(right);
}

void add_pass(const std::string& workload, const std::string& solver, std::function<pass()> prepare,
              const expectation& expected) {
  const bool first = references.try_emplace(workload, reference{prepare, expected.answer}).second;
  const auto measure = [=, prepare = std::move(prepare)](benchmark::State& state) {
    tally last;
    {
      const pass timed = prepare();
      // A virtual machine's host takes idle memory back, and touching it again can cost more than
      // the search. An untimed pass pays for that, so that a row does not depend on the one before.
      timed();
      for ([[maybe_unused]] auto iteration : state) last = timed();
    }
    reference& known = references.at(workload);
    if (!known.answer) known.answer = first ? last.answer : known.first_row()().answer;
    state.SetLabel(check(last, expected.answer.value_or(*known.answer), expected.factor));
    state.counters["expansions"] = {static_cast<double>(last.expanded),
                                    benchmark::Counter::kIsIterationInvariantRate};
    if (last.stored != 0) {
      state.counters["bytes_per_state"] =
          static_cast<double>(last.peak_bytes) / static_cast<double>(last.stored);
    }
  };
  benchmark::RegisterBenchmark((workload + '/' + solver).c_str(), measure)
      ->UseRealTime()
      ->MinTime(0.15);
}

}  // namespace bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (argc == 2 && argv[1][0] != '-') {
    benchmark::SetBenchmarkFilter(argv[1]);
  } else if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
    return 2;
  }
  for (const auto add_rows : bench::sections()) add_rows();
  bench::table table;
  const bool any = benchmark::RunSpecifiedBenchmarks(&table) != 0;
  benchmark::Shutdown();
  return any && bench::all_right ? 0 : 1;
}
