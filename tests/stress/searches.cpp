// Registers every search of one subject. It is compiled once for each value of SUBJECT.
#include <statespace/threads.hpp>

#include "disk_trials.hpp"
#include "trials.hpp"

namespace stress {
namespace {

template <class P, class Visited, class Path = ss::path::full>
class searches {
  static constexpr bool has_paths = std::is_same_v<Path, ss::path::full>;

 public:
  explicit searches(const char* name) {
    subjects().push_back({name, adapter<P>::rules(), sizeof(ss::state_t<P>), {}});
#define OBJECT(name, gives, paths, ...)                                                   \
  add_object<P>(name, promise::gives, paths,                                              \
                [](const P& p, const auto& s, const auto& g, [[maybe_unused]] double w) { \
                  return __VA_ARGS__;                                                     \
                })
#define SEARCH(name, gives, search, ...) \
  OBJECT(name, gives, has_paths, ss::make_##search##_search<Visited, Path>(p, __VA_ARGS__))
#define PLAIN(name, gives) SEARCH(#name, gives, name, s, g)
    PLAIN(bfs, fewest_moves);
    PLAIN(dijkstra, cheapest);
    PLAIN(astar, cheapest);
    SEARCH("weighted_astar", within_weight, weighted_astar, s, g, w);
    SEARCH("anytime_astar", anytime, anytime_astar, s, g, w);
    SEARCH("narrow beam", any_path, beam, s, g, std::llround(w * w));
    SEARCH("wide beam", anytime, beam, s, g, 1 << 30);
    OBJECT("ida_star", cheapest, true, ss::ida_star_search{p, s, g, table_for(w)});
    add_table<P, ss::direction::forward, Visited, Path>("distances");
    if constexpr (!uses<P>(predicate_goal)) {
      PLAIN(bidirectional_bfs, fewest_moves);
      PLAIN(bidirectional_dijkstra, cheapest);
      PLAIN(bidirectional_astar, cheapest);
    }
    if constexpr (!uses<P>(predicate_goal | fixed_goal)) {
      add_replanning<P, Visited>("dstar_lite", false);
      add_replanning<P, Visited>("repaired dstar_lite", true);
    }
    if constexpr (std::is_same_v<P, ss::grid>) {
      OBJECT("jump_point_search", cheapest, true, ss::make_jump_search(p, s, g));
    }
    if constexpr (uses<P>(with_extras)) add_extras();
    if constexpr (uses<P>(with_disk)) add_disk_searches<P, Visited>();
#undef PLAIN
#undef SEARCH
#undef OBJECT
  }

 private:
  static ss::transposition_table table_for(double weight) {
    return {weight > 9 ? 0 : weight > 2 ? 1 << 15 : 1 << 24};
  }

  static void add_extras() {
#define CALL(name, gives, ...) \
  add_call<P>(                 \
      name, promise::gives,    \
      [](const P& p, const auto& s, const auto& g, const auto& l, auto o) { return __VA_ARGS__; })
    add_table<P, ss::direction::backward, Visited, Path>("distances_to");
    CALL("k_shortest_paths", cheapest, first_of(ss::k_shortest_paths<Visited>(p, s, g, 1, l, o)));
    CALL("all_shortest_paths", cheapest,
         ss::result_t<P>{ss::all_shortest_paths<Visited>(p, s, g, l, o)});
    CALL("threaded bfs", fewest_moves, ss::bfs<Visited>(p, s, g, ss::threads{2}, l, o));
    CALL("threaded astar", cheapest, ss::astar<Visited>(p, s, g, ss::threads{2}, l, o));
    CALL("threaded ida_star", cheapest, ss::ida_star(p, s, g, ss::threads{2}, l, o));
#undef CALL
  }

  static ss::result_t<P> first_of(ss::ranked_paths<P> ranked) {
    ss::result_t<P> r;
    r.status = ranked.status;
    r.limit = ranked.limit;
    r.stats = ranked.stats;
    if (!ranked) return r;
    r.cost = r.lower_bound = ranked.routes.at(0).cost;
    r.path = std::move(ranked.routes[0].path);
    r.actions = std::move(ranked.routes[0].actions);
    return r;
  }
};

namespace visited = ss::visited;
template <class C, unsigned Features = 0>
using numbers = world_problem<int, C, Features>;

// clang-format off
#if SUBJECT == 1
const searches<numbers<std::int64_t, consistent | keyed>, visited::dense> all{"int64-dense-keyed"};
#elif SUBJECT == 2
const searches<numbers<std::uint64_t, fixed_goal>, visited::flat, ss::path::none> all{"uint64-flat-no-paths"};
#elif SUBJECT == 3
const searches<numbers<std::uint8_t, reversible>, visited::dense> all{"uint8-dense-reversible"};
#elif SUBJECT == 4
const searches<numbers<float, consistent | reversible>, visited::flat> all{"float-flat-reversible"};
#elif SUBJECT == 5
const searches<numbers<double>, visited::flat> all{"double-flat"};
#elif SUBJECT == 6
const searches<world_problem<std::string, double, consistent | fixed_goal>, visited::dense> all{"double-dense-strings"};
#elif SUBJECT == 7
const searches<world_problem<std::string, int, with_extras>, visited::robin> all{"int-robin-strings"};
#elif SUBJECT == 8
const searches<numbers<int, with_extras>, visited::flat> all{"int-flat"};
#elif SUBJECT == 9
const searches<numbers<int, fixed_goal | predicate_goal | watched | with_extras | with_disk>, visited::flat> all{"int-flat-predicate-watched"};
#elif SUBJECT == 10
const searches<world_problem<std::string, int, reversible | watched | with_disk>, visited::robin> all{"int-robin-strings-watched"};
#else
const searches<ss::grid, visited::automatic> all{"grid"};
#endif
// clang-format on

}  // namespace
}  // namespace stress
