// Tiles are read by position, and in another order they would make another valid board. So a
// heading that names the columns must agree with their positions.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "common/text.hpp"

namespace sliding_puzzle {

/// A name like t7, r1c2, b3 or e as its runs of letters and of digits, which compare in the natural
/// order. Empty for a name like id or length.
inline std::vector<std::pair<std::size_t, std::string>> place_named(const std::string& name) {
  std::vector<std::pair<std::size_t, std::string>> runs;
  if (name.size() > 1 && std::ranges::none_of(name, example::is_digit)) return runs;
  for (std::size_t i = 0; i != name.size(); ++i) {
    if (i == 0 || example::is_digit(name[i]) != example::is_digit(name[i - 1])) runs.emplace_back();
    runs.back() = {runs.back().first + 1, runs.back().second + name[i]};
  }
  return runs;
}

/// Refuses a heading over lines of `width` fields that puts the tiles in another order or place.
inline void check_columns(const example::line& heading, std::size_t width) {
  const std::vector<std::string> names = heading.column_names();
  if (names.size() != width || width > 27) return;
  std::vector<decltype(place_named({}))> places;
  std::string kinds;
  for (const std::string& name : names) {
    const auto place = place_named(name);
    kinds += place.empty() ? '-' : 't';
    if (!place.empty()) places.push_back(place);
  }
  // Otherwise it is a title that happens to have as many words.
  if (places.size() < 2 || places.size() + (width > 5 ? 2 : 0) < width) return;

  const std::string tiles(places.size(), 't');
  if (kinds != tiles && kinds != '-' + tiles && kinds != '-' + tiles + '-') {
    heading.fail("the columns must be in the order: an id, the tiles, and then perhaps a length");
  }
  if (std::ranges::is_sorted(places)) return;
  // A spreadsheet's cells run a1, b1, c1, a2.
  for (auto& place : places) std::ranges::reverse(place);
  if (places[0].size() != 2 || !std::ranges::is_sorted(places)) {
    heading.fail("the tiles' columns are out of order: they must run row by row, left to right");
  }
}

}  // namespace sliding_puzzle
