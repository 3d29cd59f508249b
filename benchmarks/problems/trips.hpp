// Random queries on a ranked map.
#pragma once

#include <cstddef>
#include <cstdint>
#include <statespace/statespace.hpp>
#include <utility>

#include "problems/synthetic.hpp"
#include "support/workload.hpp"

namespace bench {

/// Adds `count` queries between states drawn at random from those that have a move.
template <class P>
workload<P> with_random_trips(P problem, std::size_t count) {
  std::uint64_t draws = 0;
  const auto draw = [&] {
    while (true) {
      const auto at =
          problem.unrank(static_cast<std::uint32_t>(scramble(++draws) % problem.rank_count()));
      bool moves = false;
      ss::for_each_move(problem, at, [&](const auto&...) { moves = true; });
      if (moves) return at;
    }
  };
  decltype(workload<P>::queries) trips(count);
  for (auto& trip : trips) trip = {draw(), draw()};
  return {std::move(problem), std::move(trips)};
}

}  // namespace bench
