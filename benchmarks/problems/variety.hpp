// Workloads that no engine was designed around. `add.template operator()<strategy>(name, make)` is
// called for each.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "problems/synthetic.hpp"
#include "support/workload.hpp"

namespace bench {

/// Makes the workload whose query `i` is between the two nodes that `ends(i)` numbers.
template <class Space>
auto between_nodes(Space space, std::uint32_t count, auto ends) {
  return [=] {
    using state = typename Space::state_type;
    workload<Space> made{space, {}};
    for (std::uint32_t i = 0; i < count; ++i) {
      const auto [from, to] = ends(i);
      made.queries.emplace_back(state_numbered<state>(static_cast<std::uint32_t>(from)),
                                state_numbered<state>(static_cast<std::uint32_t>(to)));
    }
    return made;
  };
}

/// Exhausts a numbered space `repeats` times, from different nodes, by asking for one outside it.
auto exhausting(auto space, std::uint32_t repeats = 1) {
  return between_nodes(space, repeats, [](std::uint32_t i) { return std::pair{i % 7, ~0U}; });
}

/// Searches between pairs of nodes, each of which takes about half the space.
auto crossing(auto space, std::uint32_t repeats = 2) {
  return between_nodes(space, repeats, [size = space.size](std::uint32_t i) {
    return std::pair{i % size, scramble(i) % size};
  });
}

template <class State = std::pair<int, int>, bool Costly = false>
auto diagonal(int side, guess quality, std::size_t repeats = 1) {
  return [=] {
    workload<lattice<State, Costly>> made{{side, quality}, {}};
    made.queries.assign(repeats, {{0, 0}, {side - 1, side - 1}});
    return made;
  };
}

template <class State>
using priced = weighted_space<State, int>;

template <class Add>
void for_each_state_size(const Add& add) {
  const auto small_prices = prices_from([](double u) { return 1 + static_cast<int>(9 * u); });
  const auto both = [&]<class State>(const std::string& name, State /*example*/,
                                     std::uint32_t size) {
    add.template operator()<strategy::bfs>("bfs-" + name, exhausting(random_space<State>{size, 4}));
    add.template operator()<strategy::dijkstra>("dijkstra-" + name,
                                                crossing(priced<State>{{size, 4}, small_prices}));
  };
  both("4-bytes", std::uint32_t{}, 3'000'000);
  both("16-bytes", std::array<std::uint64_t, 2>{}, 2'000'000);
  both("32-bytes", std::array<std::uint32_t, 8>{}, 1'000'000);
  both("200-bytes", std::array<std::uint8_t, 200>{}, 300'000);
  both("vector", std::vector<int>{}, 300'000);
  add.template operator()<strategy::bfs>("bfs-long-string",
                                         exhausting(random_space<std::string>{300'000, 4}));
  using numbers = std::uint32_t;
  add.template operator()<strategy::bfs>("bfs-ranked",
                                         crossing(ranked<random_space<numbers>>{{10'000'000, 4}}));
  add.template operator()<strategy::dijkstra>(
      "dijkstra-ranked", crossing(ranked<priced<numbers>>{{{4'000'000, 4}, small_prices}}));
  for (const auto& [name, size, branching, repeats] : {std::tuple{"10-states", 10U, 3U, 10'000U},
                                                       {"10k-states", 10'000U, 4U, 20U},
                                                       {"branching-500", 50'000U, 500U, 2U}}) {
    add.template operator()<strategy::bfs>(
        std::string{"bfs-"} + name, exhausting(random_space<numbers>{size, branching}, repeats));
    add.template operator()<strategy::dijkstra>(
        std::string{"dijkstra-"} + name,
        crossing(priced<numbers>{{size, branching}, small_prices}, repeats));
  }
  add.template operator()<strategy::bfs>("bfs-branching-1", exhausting(tree_space{3'000'000, 1}));
  add.template operator()<strategy::dijkstra>("dijkstra-branching-1",
                                              exhausting(tree_space{3'000'000, 1}));
  add.template operator()<strategy::bfs>("bfs-no-duplicates", exhausting(tree_space{5'000'000, 3}));
  add.template operator()<strategy::dijkstra>("dijkstra-no-duplicates",
                                              exhausting(tree_space{3'000'000, 3}));
}

template <class Add>
void for_each_cost_range(const Add& add) {
  const auto costs = [&](const std::string& name, auto prices) {
    using space = weighted_space<std::uint32_t, typename decltype(prices)::value_type>;
    add.template operator()<strategy::dijkstra>("costs-" + name,
                                                crossing(space{{2'000'000, 4}, prices}));
    add.template operator()<strategy::dijkstra>("costs-" + name + "-10k",
                                                crossing(space{{10'000, 4}, prices}, 40));
  };
  costs("0-and-1", prices_from([](double u) { return u < 0.2 ? 0 : 1; }));
  costs("1-to-1e9", prices_from([](double u) { return static_cast<std::int64_t>(1 + 1e9 * u); }));
  costs("floats", prices_from([](double u) { return u; }));
  costs("tiny-floats", prices_from([](double u) { return 1e-6 * u; }));
  costs("mixed-floats", prices_from([](double u) { return std::pow(10.0, 10 * u - 5); }));
}

template <class Add>
void for_each_heuristic(const Add& add) {
  add.template operator()<strategy::astar>("h-perfect", diagonal(100'000, guess::perfect));
  add.template operator()<strategy::astar>("h-fair", diagonal(1200, guess::fair));
  add.template operator()<strategy::astar>("h-fair-10-states", diagonal(3, guess::fair, 10'000));
  add.template operator()<strategy::astar>("h-fair-10k-states", diagonal(100, guess::fair, 20));
  add.template operator()<strategy::astar>("h-fair-structs", diagonal<spot>(1200, guess::fair));
  add.template operator()<strategy::astar>("h-fair-10-structs",
                                           diagonal<spot>(3, guess::fair, 10'000));
  add.template operator()<strategy::astar>("h-useless", diagonal(1200, guess::useless));
  add.template operator()<strategy::astar>("h-inconsistent", diagonal(1000, guess::inconsistent));
  add.template operator()<strategy::astar>("h-costly",
                                           diagonal<std::pair<int, int>, true>(700, guess::costly));
}

}  // namespace bench
