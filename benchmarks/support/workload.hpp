// A problem with its queries, and the usual rows for it.
#pragma once

#include <memory>
#include <statespace/statespace.hpp>
#include <string>
#include <utility>
#include <vector>

#include "support/rows.hpp"
#include "support/textbook.hpp"

namespace bench {

template <class P>
struct workload {
  P problem;
  std::vector<std::pair<ss::state_t<P>, ss::state_t<P>>> queries;
};

enum class strategy { bfs, bidirectional_bfs, dijkstra, astar };
inline constexpr const char* strategy_names[]{"bfs", "bidirectional_bfs", "dijkstra", "astar"};

/// Adds a row that calls `solve(problem, start, goal, tally)` for each query of `make()`.
template <class Make, class Solve>
void add_queries(const std::string& name, const std::string& solver, Make make, Solve solve,
                 const expectation& expected = {}) {
  add_row(
      name, solver, make,
      [solve](const auto& given) {
        tally sum;
        for (const auto& [start, goal] : given.queries) solve(given.problem, start, goal, sum);
        return sum;
      },
      expected);
}

template <strategy Strategy, class Map, class Make>
void add_textbook(const std::string& name, Make make, const expectation& expected = {}) {
  add_queries(
      name, Map::name, make,
      [](auto&... query) {
        if constexpr (Strategy == strategy::bfs) {
          textbook_bfs<Map>(query...);
        } else if constexpr (Strategy == strategy::bidirectional_bfs) {
          textbook_bidirectional_bfs<Map>(query...);
        } else {
          textbook_astar<Map>(query...);
        }
      },
      expected);
}

template <strategy Strategy, class... Policies, class P, class S>
auto search_by(const P& problem, const S& start, const S& goal) {
  if constexpr (Strategy == strategy::bfs) {
    return ss::bfs<Policies...>(problem, start, goal);
  } else if constexpr (Strategy == strategy::bidirectional_bfs) {
    return ss::bidirectional_bfs<Policies...>(problem, start, goal);
  } else if constexpr (Strategy == strategy::dijkstra) {
    return ss::dijkstra<Policies...>(problem, start, goal);
  } else {
    return ss::astar<Policies...>(problem, start, goal);
  }
}

/// Adds a row that calls `search(problem, start, goal)` for each query.
void add_search(const std::string& name, const std::string& solver, auto make, auto search,
                const expectation& expected = {}) {
  add_queries(
      name, solver, make,
      [search](const auto& problem, const auto& start, const auto& goal, tally& sum) {
        sum.add(search(problem, start, goal));
      },
      expected);
}

/// The library's function, called once for each query. `note` tells policies apart.
template <strategy Strategy, class... Policies, class Make>
void add_function(const std::string& name, Make make, const std::string& note = "",
                  const expectation& expected = {}) {
  add_search(
      name, strategy_names[static_cast<int>(Strategy)] + note, make,
      [](const auto&... query) { return search_by<Strategy, Policies...>(query...); }, expected);
}

/// One search object from `make_search(problem, start, goal)`, kept from pass to pass and restarted
/// for each query.
void add_object(const std::string& name, const std::string& solver, auto make, auto make_search,
                const expectation& expected = {}) {
  const auto prepare = [make, make_search]() -> pass {
    const auto given = std::make_shared<decltype(make())>(make());
    auto made = make_search(given->problem, given->queries[0].first, given->queries[0].second);
    return [given, search = std::make_shared<decltype(made)>(std::move(made))] {
      tally sum;
      for (const auto& query : given->queries) {
        search->restart(query.first, query.second);
        const auto* result = &search->run();
        while (result->resumable()) result = &search->run();  // an anytime search can do better
        sum.add(*result);
      }
      return sum;
    };
  };
  add_pass(name, solver, prepare, expected);
}

}  // namespace bench
