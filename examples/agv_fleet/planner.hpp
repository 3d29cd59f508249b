// Plans a fleet one vehicle at a time, in order of priority. That is fast but incomplete: when no
// order that was tried works, a plan may still exist.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <numeric>
#include <random>
#include <set>
#include <statespace/astar.hpp>
#include <string>
#include <utility>
#include <vector>

#include "agv_fleet/problem.hpp"
#include "common/moving_ai.hpp"

namespace agv_fleet {

struct task {
  ss::cell start;
  ss::cell goal;
};

enum class verdict {
  planned,
  impossible,  ///< Proved: no plan exists.
  none_found,  ///< Every order tried has failed. This proves nothing.
  stopped,     ///< By a limit.
};

struct fleet_plan {
  agv_fleet::verdict verdict = agv_fleet::verdict::none_found;
  std::string reason;            ///< Why there is no plan.
  std::vector<route> routes;     ///< In the order of the tasks.
  std::int64_t least_total = 0;  ///< The sum of the routes' ticks if each vehicle were alone.
  std::int64_t orders = 0;
  std::uint64_t expanded = 0;
};

class planner {
 public:
  /// The map must have grid_moves::four and no terrain. The timeout is for the whole fleet.
  static fleet_plan plan(const ss::grid& map, const std::vector<task>& tasks,
                         std::int64_t max_orders = 100, const ss::limits<int>& limits = {}) {
    planner fleet{map, tasks, limits};
    if (fleet.tasks_are_possible()) fleet.try_orders(max_orders);
    if (fleet.plan_.verdict != verdict::planned) fleet.plan_.routes.clear();
    return std::move(fleet.plan_);
  }

 private:
  using clock = std::chrono::steady_clock;
  using order = std::vector<std::size_t>;

  planner(const ss::grid& map, const std::vector<task>& tasks, const ss::limits<int>& limits)
      : map_{map}, tasks_{tasks}, limits_{limits} {}

  static std::string vehicle(std::size_t index) { return "vehicle " + std::to_string(index + 1); }

  bool give_up(verdict why, std::string reason) {
    plan_.verdict = why;
    plan_.reason = std::move(reason);
    return false;
  }

  // Runs a search in what is left of the time. Null if a limit ended it.
  template <class Search>
  const typename Search::result_type* finish(Search& search) {
    const auto left = limits_.timeout - (clock::now() - began_);
    const auto& result =
        search.run({.timeout = left, .max_bytes = limits_.max_bytes, .cancel = limits_.cancel});
    plan_.expanded += result.stats.expanded;
    if (result || result.status == ss::status::unreachable) return &result;
    give_up(verdict::stopped, result.status == ss::status::cancelled ? "interrupted"
                              : result.limit == ss::limit::bytes     ? "out of memory"
                                                                     : "out of time");
    return nullptr;
  }

  bool tasks_are_possible() {
    std::map<std::size_t, std::size_t> starts;
    std::map<std::size_t, std::size_t> goals;
    ss::astar_search alone{map_, {}, {}};
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      const auto [start, goal] = tasks_[i];
      if (const std::string fault = example::fault_in_ends(map_, start, goal); !fault.empty()) {
        return give_up(verdict::impossible, vehicle(i) + ": " + fault);
      }
      const std::size_t same_start = starts.emplace(map_.rank(start), i).first->second;
      const std::size_t same_goal = goals.emplace(map_.rank(goal), i).first->second;
      if (same_start != i || same_goal != i) {
        return give_up(verdict::impossible,
                       vehicle(i) + (same_start != i ? " has the start of " + vehicle(same_start)
                                                     : " has the goal of " + vehicle(same_goal)));
      }
      alone.restart(start, goal);
      const auto* way = finish(alone);
      if (way == nullptr) return false;
      if (!*way) return give_up(verdict::impossible, "walls part " + vehicle(i) + " from its goal");
      plan_.least_total += static_cast<std::int64_t>(way->cost);
    }
    return true;
  }

  // A vehicle that finds no route goes first in the next order. Where that leads back to an order
  // that has failed, the next is drawn by lot.
  void try_orders(std::int64_t max_orders) {
    order next(tasks_.size());
    std::iota(next.begin(), next.end(), std::size_t{0});
    std::set<order> tried;
    std::mt19937 random;  // unseeded: the same tasks must give the same plan
    std::size_t stuck = 0;
    for (std::int64_t attempt = 0; attempt < max_orders; ++attempt) {
      if (tried.contains(next)) std::shuffle(next.begin(), next.end(), random);
      if (!tried.insert(next).second) continue;
      ++plan_.orders;
      const auto failed = plan_in_order(next);
      if (plan_.verdict == verdict::stopped) return;
      if (failed == next.end()) {
        plan_.verdict = verdict::planned;
        return;
      }
      stuck = *failed;
      std::rotate(next.begin(), failed, failed + 1);
    }
    give_up(verdict::none_found, vehicle(stuck) + " was stuck in the last order tried");
  }

  // The first vehicle that gets no route, or the end.
  order::iterator plan_in_order(order& vehicles) {
    plan_.routes.assign(tasks_.size(), {});
    timetable taken{map_};
    distance_table to_goal{map_, {}};
    space_time trip{map_, taken, to_goal, {}};
    ss::astar_search search{trip, {}, parked{&trip}};
    for (auto each = vehicles.begin(); each != vehicles.end(); ++each) {
      trip.goal = tasks_[*each].goal;
      to_goal.restart(trip.goal);
      search.restart({tasks_[*each].start, 0}, parked{&trip});
      const auto* way = finish(to_goal) != nullptr ? finish(search) : nullptr;
      if (way == nullptr || !*way) return each;
      for (const moment& now : way->path) plan_.routes[*each].push_back(now.place);
      taken.reserve(plan_.routes[*each]);
    }
    return vehicles.end();
  }

  const ss::grid& map_;
  const std::vector<task>& tasks_;
  ss::limits<int> limits_;
  clock::time_point began_ = clock::now();
  fleet_plan plan_;
};

}  // namespace agv_fleet
