// Registers every search of one subject. It is compiled once for each value of SUBJECT.
#include <algorithm>
#include <statespace/threads.hpp>
#include <tuple>

#include "problems.hpp"

namespace stress {
namespace {

template <class P, class Visited, class Path = ss::path::full>
class searches {
  using ends = ss::state_set<ss::state_t<P>>;
  using cost = ss::cost_t<P>;
  using shared = std::shared_ptr<adapter<P>>;
  static constexpr bool has_paths = std::is_same_v<Path, ss::path::full>;

 public:
  explicit searches(const char* name) {
    subjects().push_back({name, adapter<P>::rules(), sizeof(ss::state_t<P>), {}});
#define OBJECT(name, gives, ...)                                                       \
  add_object(name, promise::gives,                                                     \
             [](const P& p, const ends& s, const ends& g, [[maybe_unused]] double w) { \
               return __VA_ARGS__;                                                     \
             })
#define PLAIN(name, gives) OBJECT(#name, gives, ss::make_##name##_search<Visited, Path>(p, s, g))
    PLAIN(bfs, fewest_moves);
    PLAIN(bidirectional_bfs, fewest_moves);
    PLAIN(dijkstra, cheapest);
    PLAIN(astar, cheapest);
    PLAIN(bidirectional_dijkstra, cheapest);
    PLAIN(bidirectional_astar, cheapest);
    OBJECT("weighted_astar", within_weight,
           ss::make_weighted_astar_search<Visited, Path>(p, s, g, w));
    OBJECT("anytime_astar", anytime, ss::make_anytime_astar_search<Visited, Path>(p, s, g, w));
    OBJECT("narrow beam", any_path,
           ss::make_beam_search<Visited, Path>(p, s, g, std::llround(w * w)));
    OBJECT("wide beam", anytime, ss::make_beam_search<Visited, Path>(p, s, g, 1 << 30));
    OBJECT("ida_star", cheapest,
           ss::ida_star_search{p,
                               s,
                               g,
                               {w > 9   ? 0
                                : w > 2 ? 1 << 14
                                        : 1 << 24}});
    subjects().back().searches.back().has_paths = true;
    add_table<ss::direction::forward>("distances");
    if constexpr (std::is_same_v<P, ss::grid>) {
      OBJECT("jump_point_search", cheapest, ss::make_jump_search(p, s, g));
    } else if constexpr (P::has(with_extras)) {
      add_extras();
    }
#undef PLAIN
#undef OBJECT
  }

 private:
  static void add_extras() {
#define CALL(name, gives, ...)   \
  add_call(name, promise::gives, \
           [](const P& p, const ends& s, const ends& g, const auto& l) { return __VA_ARGS__; })
    add_table<ss::direction::backward>("distances_to");
    CALL("k_shortest_paths", cheapest, first_of(ss::k_shortest_paths<Visited>(p, s, g, 1, l)));
    CALL("all_shortest_paths", cheapest,
         ss::result_t<P>{ss::all_shortest_paths<Visited>(p, s, g, l)});
    CALL("threaded bfs", fewest_moves, ss::bfs<Visited>(p, s, g, ss::threads{2}, l));
    CALL("threaded astar", cheapest, ss::astar<Visited>(p, s, g, ss::threads{2}, l));
    CALL("threaded ida_star", cheapest, ss::ida_star(p, s, g, ss::threads{2}, l));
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

  static ends states(const adapter<P>& of, const std::vector<int>& vertices) {
    ends made;
    for (const int vertex : vertices) made.states.push_back(of.state_of(vertex));
    return made;
  }

  template <class C>
  static ss::limits<C> narrowed(const ss::limits<real>& given) {
    ss::limits<C> bounds{given.max_expansions, given.timeout, given.max_bytes};
    if (given.max_cost) bounds.max_cost = static_cast<C>(*given.max_cost);
    return bounds;
  }

  template <class Result>
  static answer widened(const adapter<P>& of, const Result& r) {
    answer wide{r.status,
                r.limit,
                static_cast<real>(r.cost),
                static_cast<real>(r.lower_bound),
                {},
                {},
                {},
                r.stats,
                r.can_resume};
    for (const auto& s : r.path) wide.path.push_back(of.vertex_of(s));
    for (const auto& s : r.closest) wide.closest.push_back(of.vertex_of(s));
    if constexpr (ss::HasActions<P>) wide.actions = r.actions;
    return wide;
  }

  static void add(search_kind kind) { subjects().back().searches.push_back(std::move(kind)); }

  template <class Make>
  static void add_object(const char* name, promise gives, Make make) {
    add({name, gives, has_paths, true, [make](const world& w, double setting) -> trial {
           using search_type = decltype(make(std::declval<P>(), {}, {}, 1));
           const shared of = std::make_shared<adapter<P>>(w);
           const auto search = std::make_shared<search_type>(make(of->problem, {}, {}, setting));
           return {[&w, of, search] {
                     of->update(w);
                     search->restart(states(*of, w.starts), states(*of, w.goals));
                   },
                   [of, search](const ss::limits<real>& given) {
                     const auto bounds = narrowed<typename search_type::cost_type>(given);
                     return widened(*of, *armed([&] { return &search->run(bounds); }));
                   }};
         }});
  }

  template <class Call>
  static void add_call(const char* name, promise gives, Call call) {
    add({name, gives, true, false, [call](const world& w, double /*setting*/) -> trial {
           return {[] {},
                   [&w, call](const ss::limits<real>& given) {
                     const adapter<P> of{w};
                     const ends starts = states(of, w.starts);
                     const ends goals = states(of, w.goals);
                     const auto bounds = narrowed<cost>(given);
                     return widened(of,
                                    armed([&] { return call(of.problem, starts, goals, bounds); }));
                   }};
         }});
  }

  template <ss::direction Way>
  static void add_table(const char* name) {
    using table_type = ss::basic_distances_search<Way, const P&, Visited, Path>;
    constexpr bool forward = Way == ss::direction::forward;
    add({name, promise::all_distances, has_paths, true, [](const world& w, double) -> trial {
           const shared of = std::make_shared<adapter<P>>(w);
           const auto table = std::make_shared<table_type>(of->problem, ends{});
           return {[&w, of, table] {
                     of->update(w);
                     table->restart(states(*of, forward ? w.starts : w.goals));
                   },
                   [&w, of, table](const ss::limits<real>& given) {
                     armed([&] { table->run(narrowed<cost>(given)); });
                     return read_table(w, *of, *table, forward);
                   }};
         }});
  }

  // Checks all that is settled, and answers with the best route between the ends once complete.
  static answer read_table(const world& w, const adapter<P>& of, const auto& table, bool forward) {
    const std::vector<real>& truth = forward ? w.from_starts : w.to_goals;
    std::vector<char> settled(w.size);
    table.for_each([&](const auto& s, cost c) {
      const int at = of.vertex_of(s);
      require(!std::exchange(settled[at], 1), "a state is listed once");
      require(at_most(w, c, truth[at]) && at_most(w, truth[at], c), "a settled distance is true");
    });
    answer report = widened(of, table.report());
    for (int s = 0; s != w.size && report.limit != ss::limit::bytes; ++s) {
      require(settled[s] || at_most(w, report ? endless : report.lower_bound, truth[s]),
              "no unsettled state is nearer than lower_bound");
    }
    report.lower_bound = 0;
    if (!report) return report;
    const std::vector<int>& far = forward ? w.goals : w.starts;
    const int nearest = *std::ranges::min_element(far, {}, [&](int s) { return truth[s]; });
    answer route = widened(of, table.route(of.state_of(nearest)));
    route.stats = report.stats;
    return route;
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
#else
const searches<ss::grid, visited::automatic> all{"grid"};
#endif
// clang-format on

}  // namespace
}  // namespace stress
