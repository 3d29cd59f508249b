// Cells, the eight headings between them, and the rules that say which are moves.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <iosfwd>
#include <numbers>
#include <string>

#include "statespace/core/hash.hpp"

namespace statespace {

// See encoding/packed_array.hpp for this namespace.
namespace state_types {

/// A place on a grid: column x of row y, both from 0. It is ordered, hashable and printable.
struct cell {
  int x = 0;
  int y = 0;
  friend bool operator==(const cell&, const cell&) = default;
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 sees the 0 that this compares with
  friend auto operator<=>(const cell&, const cell&) = default;

  template <class Traits>
  friend auto& operator<<(std::basic_ostream<char, Traits>& out, const cell& at) {
    return out << '(' + std::to_string(at.x) + ", " + std::to_string(at.y) + ')';
  }
};

}  // namespace state_types

using state_types::cell;

/// The moves of a grid. A diagonal passes between two cells, which are its corners.
enum class grid_moves {
  four,             ///< No diagonals.
  eight,            ///< Diagonals whose corners are both open.
  eight_cutting,    ///< Diagonals with at least one open corner.
  eight_squeezing,  ///< All diagonals, even between two blocked cells.
};

namespace detail {

// Headings 0 to 3 turn clockwise from east. Heading 4 + q lies between q and the next.
inline constexpr std::array<int, 8> heading_x{1, 0, -1, 0, 1, -1, -1, 1};
inline constexpr std::array<int, 8> heading_y{0, 1, 0, -1, 1, 1, -1, -1};

constexpr cell neighbour(cell from, unsigned heading) {
  return {from.x + heading_x[heading], from.y + heading_y[heading]};
}

constexpr double heading_length(unsigned heading) {
  return heading < 4 ? 1.0 : std::numbers::sqrt2;
}

// The legal headings, as bits, from an open cell whose open neighbours are the bits of `around`.
constexpr unsigned legal_headings(unsigned around, grid_moves rule) {
  const unsigned sides = around & 15;
  const unsigned next_sides = (sides >> 1 | sides << 3) & 15;
  const unsigned passable = rule == grid_moves::four            ? 0
                            : rule == grid_moves::eight         ? sides & next_sides
                            : rule == grid_moves::eight_cutting ? sides | next_sides
                                                                : 15;
  return sides | (around & passable << 4);
}

// Under grid_moves::eight, bit q is set if a path that arrived in `heading` may go on into the
// quadrant of diagonal 4 + q. After a straight move, that is where a wall has just ended beside it.
constexpr unsigned onward_quadrants(unsigned heading, unsigned legal) {
  if (heading >= 4) return 1U << (heading - 4);
  const auto allows = [&](unsigned first, unsigned turns) {
    return legal >> (first + (heading + turns) % 4) & 1;
  };
  return (allows(0, 1) & ~allows(4, 1)) << heading | (allows(0, 3) & ~allows(4, 2))
                                                         << (heading + 3) % 4;
}

// Such tables are templates, so that only programs that use them spend compile time on them.
using arrival_table = std::array<std::array<std::uint8_t, 256>, 9>;

// By the step that led to a cell, as 3 * y + x + 4, and its legal headings: those in which a path
// that takes its diagonals first may go on. That is straight ahead, or into a quadrant.
template <class = void>
inline constexpr arrival_table onward_headings = [] {
  arrival_table table{};
  for (unsigned legal = 0; legal < 256; ++legal) {
    table[4][legal] = static_cast<std::uint8_t>(legal);
    for (unsigned heading = 0; heading < 8; ++heading) {
      const unsigned quadrants = onward_quadrants(heading, legal);
      const unsigned sides = (quadrants | quadrants << 1 | quadrants >> 3) & 15;
      table[3 * heading_y[heading] + heading_x[heading] + 4][legal] =
          static_cast<std::uint8_t>(legal & (1U << heading | sides | quadrants << 4));
    }
  }
  return table;
}();

}  // namespace detail
}  // namespace statespace

template <>
struct std::hash<statespace::cell> {
  std::size_t operator()(const statespace::cell& at) const {
    return statespace::hash_of(at.x, at.y);
  }
};
