// Reads layouts of 5 rows of 4: @, . or _ is empty, and each other symbol is one piece.
#pragma once

#include <algorithm>
#include <vector>

#include "common/letter_grid.hpp"
#include "klotski/problem.hpp"

namespace klotski {

struct instance {
  tray rules;
  positions start;
};

inline instance read_layout(const example::letter_grid& grid) {
  auto blocks = grid.blocks("@._");
  const auto is_big = [](const example::block& b) { return b.height == 2 && b.width == 2; };
  for (const example::block& each : blocks) {
    const std::string name = example::quote(each.letter);
    if (each.letter <= ' ' || each.letter > '~') grid.origin.fail(name + " cannot name a piece");
    if (each.height > 2 || each.width > 2) grid.origin.fail("piece " + name + " is over 2 long");
  }
  if (std::ranges::count_if(blocks, is_big) != 1) {
    grid.origin.fail("the layout needs exactly one 2x2 piece");
  }
  std::iter_swap(blocks.begin(), std::ranges::find_if(blocks, is_big));

  std::vector<piece> pieces;
  positions start;
  for (const example::block& each : blocks) {
    start.set(pieces.size(), each.row * columns + each.column);
    pieces.push_back({each.letter, each.height, each.width});
  }
  return {tray{pieces}, start};
}

inline std::vector<instance> read_layouts(const example::text& input) {
  std::vector<instance> layouts;
  for (const auto& grid : example::read_letter_grids(input, rows, columns)) {
    layouts.push_back(read_layout(grid));
  }
  return layouts;
}

}  // namespace klotski
