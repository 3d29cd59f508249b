// The baselines: searches as they are usually written, on a map from states to their parents and a
// std::priority_queue. The textbook's map is std::unordered_map; the careful programmer's is a
// well-hashed tsl::robin_map.
#pragma once

#include <tsl/robin_map.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <queue>
#include <statespace/statespace.hpp>
#include <unordered_map>
#include <vector>

#include "support/rows.hpp"

namespace bench {

namespace ss = statespace;

// The bytes that the baselines' containers ask for, without the allocator's own overhead.
inline std::uint64_t held_bytes = 0;
inline std::uint64_t most_bytes = 0;

template <class T>
struct counted {
  using value_type = T;
  counted() = default;
  template <class U>
  counted(const counted<U>& /*other*/) {}  // NOLINT(google-explicit-constructor)
  bool operator==(const counted&) const = default;

  T* allocate(std::size_t count) {
    most_bytes = std::max(most_bytes,
                          held_bytes += count * sizeof(T));  // NOLINT(bugprone-sizeof-expression)
    return std::allocator<T>{}.allocate(count);
  }
  void deallocate(T* values, std::size_t count) {
    held_bytes -= count * sizeof(T);  // NOLINT(bugprone-sizeof-expression)
    std::allocator<T>{}.deallocate(values, count);
  }
};

struct node_map {
  static constexpr const char* name = "textbook unordered_map";
  template <class K, class Hash>
  using type = std::unordered_map<K, std::uint32_t, Hash, std::equal_to<>,
                                  counted<std::pair<const K, std::uint32_t>>>;
};

struct robin_map {
  static constexpr const char* name = "textbook robin_map";
  template <class K, class Hash>
  using type =
      tsl::robin_map<K, std::uint32_t, Hash, std::equal_to<>, counted<std::pair<K, std::uint32_t>>>;
};

// Each state found, with its parent and its cost so far.
template <class Map, class P>
class textbook_tree {
 public:
  using state = ss::state_t<P>;
  struct branch {
    state at;
    std::uint32_t parent;
    ss::cost_t<P> g;
  };

  textbook_tree(const P& problem, const state& root) : numbers_(16, hasher{&problem}) {
    add(root, 0, {});
  }

  // The state's number, and whether it is new.
  std::pair<std::uint32_t, bool> add(const state& s, std::uint32_t parent, ss::cost_t<P> g) {
    const auto [entry, fresh] = numbers_.try_emplace(s, size());
    if (fresh) branches_.push_back({s, parent, g});
    return {entry->second, fresh};
  }
  const branch* find(const state& s) const {
    const auto entry = numbers_.find(s);
    return entry == numbers_.end() ? nullptr : &branches_[entry->second];
  }
  branch& operator[](std::uint32_t number) { return branches_[number]; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(branches_.size()); }

  // Builds the path, as the library does, and returns its cost.
  double finish(const branch& end) {
    for (const branch* step = &end; step != branches_.data(); step = &branches_[step->parent]) {
      path_.push_back(step->at);
    }
    return static_cast<double>(end.g);
  }

 private:
  struct hasher {
    const P* problem;
    std::size_t operator()(const state& s) const noexcept {
      return static_cast<std::size_t>(ss::hash_state(*problem, s));
    }
  };
  typename Map::template type<state, hasher> numbers_;
  std::vector<branch, counted<branch>> branches_;
  std::vector<state> path_;
};

template <class Map, class P, class S>
void textbook_bfs(const P& problem, const S& start, const S& goal, tally& sum) {
  most_bytes = 0;
  textbook_tree<Map, P> tree{problem, start};
  std::uint32_t next = 0;
  for (; next < tree.size() && !(tree[next].at == goal); ++next) {
    const auto from = tree[next];
    ss::for_each_move(problem, from.at, [&](const S& to, auto /*cost*/, auto /*action*/) {
      tree.add(to, next, from.g + 1);
    });
  }
  sum.add(next < tree.size() ? tree.finish(tree[next]) : -1, next, tree.size(), most_bytes);
}

// For reversible problems.
template <class Map, class P, class S>
void textbook_bidirectional_bfs(const P& problem, const S& start, const S& goal, tally& sum) {
  most_bytes = 0;
  textbook_tree<Map, P> trees[]{{problem, start}, {problem, goal}};
  std::uint32_t done[]{0, 0};
  double cost = start == goal ? 0 : -1;
  while (cost < 0 && done[0] < trees[0].size() && done[1] < trees[1].size()) {
    const bool side = trees[1].size() - done[1] < trees[0].size() - done[0];
    for (const std::uint32_t end = trees[side].size(); cost < 0 && done[side] < end; ++done[side]) {
      const auto from = trees[side][done[side]];
      ss::for_each_move(problem, from.at, [&](const S& to, auto /*cost*/, auto /*action*/) {
        const auto [number, fresh] = trees[side].add(to, done[side], from.g + 1);
        if (const auto* other = fresh && cost < 0 ? trees[!side].find(to) : nullptr) {
          cost = trees[side].finish(trees[side][number]) + trees[!side].finish(*other);
        }
      });
    }
  }
  sum.add(cost, done[0] + done[1], trees[0].size() + trees[1].size(), most_bytes);
}

// Dijkstra's search, if the problem has no heuristic.
template <class Map, class P, class S>
void textbook_astar(const P& problem, const S& start, const S& goal, tally& sum) {
  using cost = ss::cost_t<P>;
  struct waiting {
    cost f, g;
    std::uint32_t number;
    bool operator<(const waiting& other) const {
      return std::tie(other.f, g) < std::tie(f, other.g);
    }
  };
  const auto estimate = [&]([[maybe_unused]] const S& s) -> cost {
    if constexpr (ss::HasGoalHeuristic<P>) {
      return problem.heuristic(s, goal);
    } else {
      return {};
    }
  };
  most_bytes = 0;
  textbook_tree<Map, P> tree{problem, start};
  std::priority_queue<waiting, std::vector<waiting, counted<waiting>>> queue;
  std::uint64_t expanded = 0;
  for (queue.push({estimate(start), {}, 0}); !queue.empty();) {
    const waiting best = queue.top();
    queue.pop();
    if (tree[best.number].g < best.g) continue;
    const S from = tree[best.number].at;
    if (from == goal)
      return sum.add(tree.finish(tree[best.number]), expanded, tree.size(), most_bytes);
    ++expanded;
    ss::for_each_move(problem, from, [&](const S& to, cost step, auto /*action*/) {
      const cost g = best.g + step;
      const auto [number, fresh] = tree.add(to, best.number, g);
      if (!fresh && !ss::detail::clearly_less(g, tree[number].g)) return;
      tree[number].parent = best.number;
      tree[number].g = g;
      queue.push({g + estimate(to), g, number});
    });
  }
  sum.add(-1, expanded, tree.size(), most_bytes);
}

}  // namespace bench
