// LEMON at its best: a static graph, maps that are kept between queries, an exit at the goal, and a
// choice of heap. It has no A*.
#pragma once

#ifdef STATESPACE_HAVE_LEMON

#include <lemon/bucket_heap.h>
#include <lemon/dijkstra.h>
#include <lemon/quad_heap.h>
#include <lemon/static_graph.h>

#include <cstdint>
#include <vector>

#include "support/stored_graph.hpp"

namespace bench {

using lemon_graph = lemon::StaticDigraph;

// LEMON's own map for class types calls members that C++20 took out of std::allocator.
template <class K, class V>
struct lemon_map {
  using Key = K;
  using Value = V;
  std::vector<V> values;
  const V& operator[](K key) const { return values[lemon_graph::index(key)]; }
  V& operator[](K key) { return values[lemon_graph::index(key)]; }
  void set(K key, const V& value) { values[lemon_graph::index(key)] = value; }
};
using lemon_places = lemon_map<lemon_graph::Node, int>;

/// For integer costs.
template <class P, class Heap>
class lemon_dijkstra {
  using lengths = lemon_map<lemon_graph::Arc, int>;
  struct traits : lemon::DijkstraDefaultTraits<lemon_graph, lengths> {
    using PredMap = lemon_map<lemon_graph::Node, lemon_graph::Arc>;
    static PredMap* createPredMap(const lemon_graph& graph) {
      return new PredMap{std::vector<lemon_graph::Arc>(graph.nodeNum(), lemon::INVALID)};
    }
  };
  using search = typename lemon::Dijkstra<lemon_graph, lengths,
                                          traits>::template SetHeap<Heap, lemon_places>::Create;

 public:
  explicit lemon_dijkstra(const P& problem)
      : stored_(problem), lengths_{stored_.lengths}, places_{std::vector<int>(stored_.size())} {
    graph_.build(static_cast<int>(stored_.size()), stored_.arcs.begin(), stored_.arcs.end());
    search_.heap(heap_, places_);
  }

  void solve(const ss::state_t<P>& start, const ss::state_t<P>& goal, tally& sum) {
    const auto from = lemon_graph::node(static_cast<int>(stored_.node_of(start)));
    const auto to = lemon_graph::node(static_cast<int>(stored_.node_of(goal)));
    search_.init();
    search_.addSource(from);
    std::uint64_t expanded = 0;
    while (!search_.emptyQueue() && search_.processNextNode() != to) ++expanded;
    if (!search_.processed(to)) return sum.add(-1, expanded, 0, 0);
    path_.clear();
    for (auto at = to; at != from; at = search_.predNode(at)) path_.push_back(at);
    sum.add(search_.dist(to), expanded, 0, 0);
  }

 private:
  stored_graph<P> stored_;
  lemon_graph graph_;
  lengths lengths_;
  lemon_places places_;
  Heap heap_{places_};
  search search_{graph_, lengths_};
  std::vector<lemon_graph::Node> path_;
};

/// It has a bucket for each distance, so it suits small costs.
template <class P>
using lemon_buckets = lemon_dijkstra<P, lemon::BucketHeap<lemon_places>>;
template <class P>
using lemon_heap = lemon_dijkstra<P, lemon::QuadHeap<int, lemon_places>>;

}  // namespace bench

#endif
