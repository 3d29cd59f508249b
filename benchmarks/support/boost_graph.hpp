// Boost.Graph at its best: a compressed graph with 32-bit indices, arrays that are kept between
// queries and cleaned only where they were touched, and an exit at the goal.
#pragma once

#ifdef STATESPACE_HAVE_BOOST_GRAPH

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <cstdint>
#include <functional>
#include <limits>
#include <vector>

#include "support/stored_graph.hpp"

namespace bench {

template <class P, bool Informed>
class boost_search {
  using node = typename stored_graph<P>::node;
  using length = typename stored_graph<P>::length;
  using state = ss::state_t<P>;
  static constexpr length unreached = std::numeric_limits<length>::max();

 public:
  explicit boost_search(const P& problem)
      : problem_(&problem),
        stored_(problem),
        graph_(boost::edges_are_sorted, stored_.arcs.begin(), stored_.arcs.end(),
               stored_.lengths.begin(), stored_.size()),
        distance_(stored_.size(), unreached),
        priority_(stored_.size()),
        parent_(stored_.size()),
        places_(stored_.size()),
        colour_(stored_.size(), boost::white_color) {}

  void solve(const state& start, const state& goal, tally& sum) {
    for (const node at : touched_) {
      distance_[at] = unreached;
      if constexpr (Informed) colour_[at] = boost::white_color;
    }
    touched_.clear();
    expanded_ = 0;
    const node from = stored_.node_of(start);
    const node to = stored_.node_of(goal);
    try {
      search(from, to);
      sum.add(-1, expanded_, 0, 0);
    } catch (const arrived&) {
      path_.clear();
      for (node at = to; at != from; at = parent_[at]) path_.push_back(at);
      sum.add(distance_[to], expanded_, 0, 0);
    }
  }

 private:
  // An exception is Boost's way to stop a search.
  struct arrived {};
  struct visitor : boost::default_astar_visitor {
    boost_search* owner;
    node goal;
    void discover_vertex(node at, const auto& /*graph*/) const { owner->touched_.push_back(at); }
    void examine_vertex(node at, const auto& /*graph*/) const {
      if (at == goal) throw arrived{};
      ++owner->expanded_;
    }
  };

  void search(node from, node to) {
    const auto lengths = get(boost::edge_bundle, graph_);
    distance_[from] = 0;
    if constexpr (Informed) {
      const auto estimate = [this, goal = stored_.states[to]](node at) {
        return static_cast<length>(problem_->heuristic(stored_.states[at], goal));
      };
      priority_[from] = estimate(from);
      // The body of astar_search_no_init, which would build the heap's index for each query.
      boost::d_ary_heap_indirect<node, 4, node*, length*, std::less<>> queue{priority_.data(),
                                                                             places_.data()};
      const boost::detail::astar_bfs_visitor steps{estimate,
                                                   visitor{{}, this, to},
                                                   queue,
                                                   parent_.data(),
                                                   priority_.data(),
                                                   distance_.data(),
                                                   lengths,
                                                   colour_.data(),
                                                   std::plus<length>{},
                                                   std::less<length>{},
                                                   length{}};
      boost::breadth_first_visit(graph_, from, queue, steps, colour_.data());
    } else {
      boost::dijkstra_shortest_paths_no_color_map_no_init(
          graph_, from, parent_.data(), distance_.data(), lengths, get(boost::vertex_index, graph_),
          std::less<length>{}, std::plus<length>{}, unreached, length{}, visitor{{}, this, to});
    }
  }

  const P* problem_;
  stored_graph<P> stored_;
  boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, length,
                                     boost::no_property, node, node>
      graph_;
  std::vector<length> distance_, priority_;
  std::vector<node> parent_, places_, touched_, path_;
  std::vector<boost::default_color_type> colour_;
  std::uint64_t expanded_ = 0;
};

template <class P>
using boost_dijkstra = boost_search<P, false>;
template <class P>
using boost_astar = boost_search<P, true>;

}  // namespace bench

#endif
