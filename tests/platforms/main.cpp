// Runs every search on each kind of state, in spaces large enough to make tables grow and batch.
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <sstream>

#include "platforms/lattice.hpp"

namespace {

template <class P>
void check_searches(const P& p, const checker& check) {
  const answers right{p};
  const int far = p.size() - 1, near = p.diagonal(2);
  const int cost = right.cost[far], moves = p.moves_between(0, far);
  const auto start = P::state(0), goal = P::state(far);
  const auto optimal = [&](const auto& r) { return reaches(p, r, far, cost); };
  const auto within = [&](const auto& r, int most) {
    return r.cost <= most && r.lower_bound <= cost && reaches(p, r, far, static_cast<int>(r.cost));
  };

  check("bfs", reaches(p, ss::bfs(p, start, goal), far, moves, true));
  check("bidirectional_bfs", reaches(p, ss::bidirectional_bfs(p, start, goal), far, moves, true));
  check("dijkstra", optimal(ss::dijkstra(p, start, goal)));
  check("astar", optimal(ss::astar(p, start, goal)));
  check("bidirectional_dijkstra", optimal(ss::bidirectional_dijkstra(p, start, goal)));
  check("bidirectional_astar", optimal(ss::bidirectional_astar(p, start, goal)));
  check("anytime_astar", optimal(ss::anytime_astar(p, start, goal, 2)));
  check("weighted_astar", within(ss::weighted_astar(p, start, goal, 2), 2 * cost));
  check("beam_search", within(ss::beam_search(p, start, goal, 200), 11 * moves));
  check("ida_star", reaches(p, ss::ida_star(p, start, P::state(near)), near, right.cost[near]));
  check("dstar_lite",
        reaches(p, ss::dstar_lite{p, start, P::state(near)}.run(), near, right.cost[near]));
  check("enumerate", ss::enumerate(p, start).layers == layers_of(p));
  check("all_shortest_paths", ss::all_shortest_paths(p, start, goal).count() == right.paths[far]);

  const auto routes = ss::k_shortest_paths(p, start, P::state(near), right.paths[near] + 1).routes;
  check("k_shortest_paths", routes.size() == right.paths[near] + 1 &&
                                routes.end()[-2].cost == right.cost[near] &&
                                routes.back().cost > right.cost[near]);

  int agreeing = 0;
  ss::distances(p, start).for_each(
      [&](const auto& s, auto distance) { agreeing += distance == right.cost[P::point(s)]; });
  check("distances", agreeing == p.size());

  const auto starved = ss::astar(p, start, goal, {.max_bytes = 100'000});
  check("max_bytes", starved.limit == ss::limit::bytes && starved.stats.peak_bytes <= 100'000);
}

// The way round the end of a wall has irrational costs, which each processor may round differently.
void check_grid(const checker& check) {
  ss::grid map{200, 200, [](ss::cell c) { return c.x != 100 || c.y > 150; }};
  const ss::cell start{0, 0}, goal{199, 0};
  const auto costs = [](const auto& r, double cost) { return r && std::abs(r.cost - cost) < 1e-9; };
  const double around = 197 * std::numbers::sqrt2 + 107;
  check("astar", costs(ss::astar(map, start, goal), around));
  check("jump_point_search", costs(ss::jump_point_search(map, start, goal), around));

  ss::dstar_lite planner{map, start, goal};
  check("dstar_lite", costs(planner.run(), around));
  map.set_open({100, 0}, true);
  planner.moves_changed(map.around({100, 0}));
  check("dstar_lite after a change", costs(planner.run(), 199));
}

void check_tools(const checker& check) {
  const hashed_lattice p{4};
  const auto start = hashed_lattice::state(0), goal = hashed_lattice::state(p.size() - 1);
  const auto table = ss::compare<ss::visited::automatic>(p, start, goal, {.max_expansions = 9999});
  std::ostringstream text;
  text << table;
  check("compare", table.agrees() && text.str().find("dijkstra") != std::string::npos);
  check("solve", ss::solve(p, start, goal).cost == answers{p}.cost.back());
  check("check_problem", ss::check_problem(p, start, goal, {.max_expansions = 9999}).ok());
  check("to_dot", ss::to_dot(p, start).starts_with("digraph"));
  check("permutation_rank", ss::permutation_rank(ss::packed_array<4, 14>{
                                13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0}) == 87'178'291'199);
}

}  // namespace

int main() {
  check_searches(hashed_lattice{22}, {"hashed states"});
  check_searches(ranked_lattice{22}, {"ranked states"});
  check_searches(string_lattice{10}, {"string states"});
  check_grid({"a grid"});
  check_tools({"the tools"});
  check_threads_and_files();
  return checker::failures == 0 ? 0 : 1;
}
