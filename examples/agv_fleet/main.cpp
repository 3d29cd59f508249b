#include <algorithm>
#include <chrono>
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

#include "agv_fleet/animation.hpp"
#include "agv_fleet/planner.hpp"
#include "agv_fleet/warehouse.hpp"
#include "common/moving_ai.hpp"
#include "common/solver.hpp"

namespace agv_fleet {
namespace {

using example::with_commas;

std::vector<task> read_tasks(const example::text& file, const ss::grid& map, std::size_t count) {
  std::vector<task> tasks;
  for (const example::scenario& each : read_scenarios(file, map)) {
    if (tasks.size() < count) tasks.push_back({each.start, each.goal});
  }
  return tasks;
}

void report_fleet(const fleet_plan& plan, std::size_t vehicles, double seconds, bool quiet) {
  std::size_t total = 0;
  std::size_t last = 0;
  for (const route& cells : plan.routes) {
    total += cells.size() - 1;
    last = std::max(last, cells.size() - 1);
  }
  const bool planned = plan.verdict == verdict::planned;
  const bool impossible = plan.verdict == verdict::impossible;
  if (quiet) {
    std::cout << (planned ? std::to_string(total) : impossible ? "-1" : "?") << '\n';
    return;
  }
  std::cout << with_commas(vehicles) << (vehicles == 1 ? " vehicle: " : " vehicles: ");
  if (planned) {
    std::cout << with_commas(total) << " ticks in all, against " << with_commas(plan.least_total)
              << " if each were alone; the last parks at tick " << last;
  } else {
    std::cout << (impossible ? "no plan exists: " : "no plan found, though one may exist: ")
              << plan.reason;
  }
  std::cout << " (" << plan.orders << (plan.orders == 1 ? " order, " : " orders, ")
            << with_commas(plan.expanded) << " expanded, " << example::format_seconds(seconds)
            << ")\n";
}

void print_routes(const std::vector<route>& routes) {
  for (std::size_t i = 0; i < routes.size(); ++i) {
    std::cout << "vehicle " << i + 1 << ':';
    for (const ss::cell place : routes[i]) std::cout << ' ' << example::to_string(place);
    std::cout << '\n';
  }
}

}  // namespace
}  // namespace agv_fleet

int main(int argc, char** argv) {
  using namespace agv_fleet;
  example::command_line options{
      "agv_fleet",
      "Plans routes for vehicles that move in four directions or wait, and never meet or swap."};
  std::string map_file;
  std::string task_file;
  std::string picture_file;
  std::int64_t vehicles = 0;
  std::int64_t orders = 100;
  bool routes = false;
  options.option("map", map_file, "A Moving AI .map file, or - for standard input");
  options.option("tasks", task_file,
                 "Its .scen file, in order of priority (default: random tasks)");
  options.option("--vehicles", vehicles, "How many tasks to take (default: at most 100)", 1,
                 1'000'000);
  options.option("--orders", orders, "How many orders of priority to try", 1, 1'000'000);
  options.option("--svg", picture_file, "Write an animation to this file");
  options.flag("--routes", routes, "Print each vehicle's cell at each tick");

  return options.run(argc, argv, [&] {
    if (map_file.empty())
      std::cerr << "No map given, so this is the built-in sample. See --help.\n";
    const ss::grid map = map_file.empty()
                             ? warehouse(6, 12, 12)
                             : read_map(options.input(map_file, {}), ss::grid_moves::four);
    const auto count = static_cast<std::size_t>(vehicles != 0 ? vehicles : 100);
    const std::vector<task> tasks = task_file.empty()
                                        ? random_tasks(map, count, 1)
                                        : read_tasks(options.input(task_file, {}), map, count);
    if (std::ssize(tasks) < vehicles) {
      throw example::input_error{"there are only " + with_commas(tasks.size()) +
                                 (task_file.empty() ? " open cells" : " tasks in " + task_file)};
    }

    const auto began = std::chrono::steady_clock::now();
    const fleet_plan plan = [&] {
      const example::foreground_job job;
      return planner::plan(map, tasks, orders, example::limits_of<int>(options.shared()));
    }();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
    report_fleet(plan, tasks.size(), taken.count(), options.shared().quiet);
    if (example::foreground_job::cancel_flag()->load()) throw example::interrupted{};
    if (routes) print_routes(plan.routes);
    if (picture_file.empty()) return;
    if (plan.verdict != verdict::planned) throw example::input_error{"there is no plan to draw"};
    example::svg::save(picture_file, animate(map, plan.routes));
  });
}
