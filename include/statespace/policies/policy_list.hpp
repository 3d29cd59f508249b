#pragma once

#include <type_traits>

#include "statespace/policies/path.hpp"
#include "statespace/policies/visited.hpp"

namespace statespace {

/// A search's leading template argument: a visited policy or a path policy.
template <class T>
concept Policy = VisitedPolicy<T> || PathPolicy<T>;

namespace detail {

template <class... Policies>
struct pick {
  using visited_policy = visited::automatic;
  using path_policy = path::full;
};

template <class First, class... Rest>
struct pick<First, Rest...> {
  static_assert(!(VisitedPolicy<First> && (VisitedPolicy<Rest> || ...)) &&
                    !(PathPolicy<First> && (PathPolicy<Rest> || ...)),
                "give at most one visited policy and one path policy");
  using visited_policy =
      std::conditional_t<VisitedPolicy<First>, First, typename pick<Rest...>::visited_policy>;
  using path_policy =
      std::conditional_t<PathPolicy<First>, First, typename pick<Rest...>::path_policy>;
};

template <class Visited, class P, class Value>
struct checked_set {
  using type = typename Visited::template set<P, Value>;
  static_assert(
      std::is_same_v<typename type::handle, typename Visited::template set<P, char>::handle>,
      "a visited set's handle must not depend on Value: use an index, or a pointer to the state");
};

template <class Visited, class Path>
struct policy_pair {
  template <class P, class Value>
  using set = typename checked_set<Visited, P, Value>::type;
  template <class Handle>
  using recorder = typename Path::template recorder<Handle>;
};

template <class P, class Visited>
using resolve_visited = std::conditional_t<std::is_same_v<Visited, visited::automatic>,
                                           visited::automatic::choice<P>, Visited>;

// One spelling for each choice, so that equal searches share their code.
template <class P, class... Policies>
using policies_for =
    policy_pair<resolve_visited<std::remove_cvref_t<P>, typename pick<Policies...>::visited_policy>,
                typename pick<Policies...>::path_policy>;

}  // namespace detail
}  // namespace statespace
