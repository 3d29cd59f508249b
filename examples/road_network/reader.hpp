// Reads the formats of the 9th DIMACS Challenge, in which nodes are counted from 1.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/text.hpp"
#include "road_network/problem.hpp"

namespace road_network {

struct graph {
  node count = 0;
  std::vector<arc> arcs;
};

struct trip {
  node from;
  node to;
};

namespace detail {

using fields = std::vector<std::string_view>;

inline bool is_word(std::string_view field, std::string_view word) {
  return field == word || example::lower_case(field) == word;
}

inline void require_from_before_to(const example::line& heading) {
  const std::vector<std::string> names = heading.column_names();
  const auto column = [&](const fields& words) {
    const auto is_named = [](std::string_view name, std::string_view word) {
      if (!name.starts_with(word)) return false;
      name.remove_prefix(word.size());
      return name.empty() || name == "id" || name == "node";
    };
    return std::ranges::find_first_of(names, words, is_named) - names.begin();
  };
  const auto from = column({"from", "source", "src", "start", "origin"});
  const auto to = column({"to", "target", "dst", "destination", "goal", "end"});
  if (names.size() <= 3 && std::max(from, to) < std::ssize(names) && (from != 0 || to != 1)) {
    heading.fail("the columns must be in the order FROM, TO");
  }
}

// Calls `visit(line, fields)` for each line but the comments, and any title before the first.
void for_each_record(const example::text& input, auto visit) {
  bool started = false;
  for (const example::line& line : input) {
    if (line.is_blank_or_comment()) continue;
    const fields all = line.fields();
    if (is_word(all[0], "c")) continue;
    const bool may_be_a_trip = all.size() <= 3 && example::to_integer(all.back());
    if (!started && all[0].size() > 1 && line.is_heading() && !may_be_a_trip) {
      require_from_before_to(line);
      continue;
    }
    started = true;
    visit(line, all);
  }
}

inline node read_node(const example::line& line, std::string_view field, node count) {
  return static_cast<node>(line.integer(field, "a node", 1, count) - 1);
}

}  // namespace detail

/// A .gr file: "p sp NODES ARCS", then "a FROM TO LENGTH" for each arc.
inline graph read_graph(const example::text& input) {
  constexpr std::int64_t most = 1'000'000'000;
  graph read;
  std::int64_t promised = 0;
  detail::for_each_record(input, [&](const example::line& line, const detail::fields& all) {
    if (read.count == 0) {
      if (all.size() != 4 || !detail::is_word(all[0], "p") || !detail::is_word(all[1], "sp")) {
        line.fail("a graph (.gr) begins with the line 'p sp NODES ARCS'");
      }
      promised = line.integer(all[3], "the number of arcs", 0, most);
      // Nodes take memory, so there must not be vastly more than the arcs can join.
      read.count = static_cast<node>(
          line.integer(all[2], "the number of nodes", 1, 2 * promised + 10'000'000));
      return;
    }
    if (all.size() != 4 || !detail::is_word(all[0], "a")) line.fail("expected 'a FROM TO LENGTH'");
    read.arcs.push_back(
        {detail::read_node(line, all[1], read.count), detail::read_node(line, all[2], read.count),
         static_cast<std::uint32_t>(line.integer(all[3], "a length", 0, UINT32_MAX))});
  });
  if (read.count == 0) input.fail("there is no line 'p sp NODES ARCS'");
  if (std::ssize(read.arcs) != promised) {
    input.fail("the p line promises " + std::to_string(promised) + " arcs, but there are " +
               std::to_string(read.arcs.size()));
  }
  return read;
}

/// A .co file: "p aux sp co NODES", then "v NODE X Y" for each node.
inline std::vector<point> read_places(const example::text& input, node count) {
  constexpr std::int64_t most = std::int64_t{1} << 50;
  std::vector<point> places(count);
  std::vector<bool> placed(count);
  detail::for_each_record(input, [&](const example::line& line, const detail::fields& all) {
    if (all.size() == 5 && detail::is_word(all[0], "p")) {
      if (example::to_integer(all[4]) == count) return;
      line.fail("these coordinates are for " + example::quote(all[4]) +
                " nodes, but the graph has " + std::to_string(count));
    }
    if (all.size() != 4 || !detail::is_word(all[0], "v")) {
      line.fail("expected 'v NODE X Y', as in a file of coordinates (.co)");
    }
    const node at = detail::read_node(line, all[1], count);
    if (placed[at]) line.fail("node " + std::to_string(at + 1) + " appears twice");
    placed[at] = true;
    places[at] = {static_cast<double>(line.integer(all[2], "a coordinate", -most, most)),
                  static_cast<double>(line.integer(all[3], "a coordinate", -most, most))};
  });
  const auto missing = std::find(placed.begin(), placed.end(), false) - placed.begin();
  if (missing != count) input.fail("node " + std::to_string(missing + 1) + " has no coordinates");
  return places;
}

/// Lines of "FROM TO", perhaps before a known distance, or a .p2p file with "q FROM TO".
inline std::vector<trip> read_trips(const example::text& input, node count) {
  std::vector<trip> trips;
  detail::for_each_record(input, [&](const example::line& line, detail::fields all) {
    if (detail::is_word(all[0], "p")) return;
    if (detail::is_word(all[0], "q")) all.erase(all.begin());
    if (all.size() != 2 && all.size() != 3) line.fail("expected 'FROM TO'");
    trips.push_back(
        {detail::read_node(line, all[0], count), detail::read_node(line, all[1], count)});
  });
  if (trips.empty()) input.fail("there is no line 'FROM TO'");
  return trips;
}

}  // namespace road_network
