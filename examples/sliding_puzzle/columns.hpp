// Tiles are read by position, and in another order they would make another valid board. So a
// heading that names the tiles' columns must agree with their positions.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/text.hpp"

namespace sliding_puzzle {

/// The tiles are the `count` fields from `first` on, of a line of `width`. If the heading has a
/// series of as many names, like t1 to t9 or a to i, it must stand over them in order.
inline void check_columns(const example::line& heading, std::size_t width, std::size_t first,
                          std::size_t count) {
  const std::vector<std::string> names = heading.column_names();
  if (names.size() != width) return;
  struct member {
    std::size_t column;
    std::pair<std::size_t, std::string> number;  // its length first, so that 9 precedes 10
  };
  std::map<std::string, std::vector<member>> series;
  for (std::size_t column = 0; column != width; ++column) {
    const std::string& name = names[column];
    const std::size_t stem = name.size() == 1 ? 0 : name.find_last_not_of("0123456789") + 1;
    if (stem == name.size()) continue;
    series[name.substr(0, stem)].push_back({column, {name.size(), name}});
  }
  for (const auto& [stem, members] : series) {
    if (members.size() != count) continue;
    if (members.front().column != first || members.back().column != first + count - 1) {
      heading.fail("the columns must be in the order: an id, the tiles, and then perhaps a length");
    }
    if (!std::ranges::is_sorted(members, {}, &member::number)) {
      heading.fail("the tiles' columns are out of order: they must run row by row, left to right");
    }
  }
}

/// Empty cells are skipped, so after one the length could pass for the last tile.
inline void check_no_gap(const example::line& line) {
  const std::string_view cells = line.content.substr(0, line.content.find_last_not_of(",; "));
  if (cells.starts_with(',') || cells.starts_with(';') ||
      cells.find(",,") != std::string_view::npos || cells.find(";;") != std::string_view::npos) {
    line.fail("a cell is empty; write the blank as 0 or x");
  }
}

}  // namespace sliding_puzzle
