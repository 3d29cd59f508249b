// A uniform grid as a problem over its jump points (Harabor and Grastien).
//
// Of the many equal paths, only those that take their diagonals first are followed. Such a path
// turns only where a wall ends, so a move here is a diagonal run and then a straight one, to such a
// place. Both runs are bounded: on open ground, a short query must not scan the whole map.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <numbers>

#include "statespace/engines/query.hpp"
#include "statespace/grid/grid.hpp"

namespace statespace::detail {

// A cell of a move_map, and the heading that led there. The cell alone is its identity: whichever
// shortest path arrives first, the turns that follow it suffice.
class jump_point {
 public:
  static constexpr unsigned no_heading = 8;

  jump_point() = default;
  jump_point(std::uint32_t at, unsigned heading) : bits_(at << 4 | heading) {}
  std::uint32_t index() const { return bits_ >> 4; }
  unsigned heading() const { return bits_ & 15; }
  bool operator==(const jump_point& other) const { return index() == other.index(); }

 private:
  static_assert(move_map::index_bits + 4 <= 32);
  std::uint32_t bits_;
};

// By arrival and legal headings: the quadrants in which a shortest path may go on, as bits.
inline constexpr auto onward_quadrants = [] {
  std::array<std::array<std::uint8_t, 256>, jump_point::no_heading + 1> table{};
  for (unsigned legal = 0; legal < 256; ++legal) {
    for (unsigned heading = 0; heading < 4; ++heading) {
      table[heading][legal] = static_cast<std::uint8_t>(forced_quadrants(heading, legal));
      table[4 + heading][legal] = static_cast<std::uint8_t>(1U << heading);
    }
    table[jump_point::no_heading][legal] = 15;
  }
  return table;
}();

template <class Goal>
class jump_points {
 public:
  using state_type = jump_point;
  using cost_type = double;

  explicit jump_points(const query<grid, Goal>& asked)
      : query_(&asked), moves_(&asked.problem.move_bits()) {}

  STATESPACE_INLINE cell cell_of(jump_point point) const { return moves_->cell_at(point.index()); }
  static std::size_t rank(jump_point point) { return point.index(); }
  std::size_t rank_count() const { return moves_->size(); }

  STATESPACE_INLINE double heuristic(jump_point point) const {
    const cell place = cell_of(point);
    double least = std::numeric_limits<double>::infinity();
    query_->goal.for_each([&](cell goal) STATESPACE_INLINE {
      least = std::min(least, query_->problem.heuristic(place, goal));
    });
    return least;
  }

  STATESPACE_INLINE void successors(jump_point from, auto&& emit) const {
    const unsigned legal = moves_->legal(from.index());
    if (legal == 0) return;
    const cell place = cell_of(from);
    harvest found;
    std::uint32_t reach = 0;
    unsigned quadrants = onward_quadrants[from.heading()][legal];
    if (quadrants == 0) [[unlikely]] {
      run(found, from.index(), moves_->bit(place, from.heading()), from.heading(), 0);
    }
    for (; quadrants != 0; quadrants &= quadrants - 1) {
      reach = std::max(reach, sweep(found, from.index(), place, std::countr_zero(quadrants)));
    }
    for (unsigned i = 0; i < found.count; ++i) emit(found.points[i], found.lengths[i]);

    // Runs do not stop at goals: it is cheaper to ask afterward whether one could have been passed.
    query_->goal.for_each([&](cell goal) STATESPACE_INLINE {
      const auto apart = [](std::int64_t a, std::int64_t b) { return std::abs(a - b); };
      if (std::min(apart(goal.x, place.x), apart(goal.y, place.y)) > reach) return;
      if (!one_jump_apart(place, goal)) return;
      emit(jump_point{moves_->index(goal), jump_point::no_heading},
           query_->problem.heuristic(place, goal));
    });
  }

 private:
  static constexpr std::uint32_t longest_diagonal = 32;
  static constexpr std::uint32_t longest_straight = 4 * move_map::word_cells + 1;

  // The ends of runs. Whether one is kept cannot be predicted, so it is decided without a branch.
  struct harvest {
    static constexpr std::size_t capacity = 4 * (2 * longest_diagonal + 1);
    unsigned count = 0;
    std::array<jump_point, capacity> points;
    std::array<double, capacity> lengths;

    STATESPACE_INLINE void add(jump_point point, double length, bool keep) {
      points[count] = point;
      lengths[count] = length;
      count += unsigned{keep};
    }
  };

  // A straight run, which is in vain if it ends in a wall.
  STATESPACE_INLINE void run(harvest& found, std::uint32_t at, std::uint32_t bit, unsigned heading,
                             double before) const {
    const std::uint32_t steps = moves_->run_length(bit, longest_straight);
    const std::uint32_t end = at + steps * moves_->step(heading);
    found.add({end, heading}, before + static_cast<int>(steps), moves_->legal(end) != 0);
  }

  // A diagonal run, with two straight runs from each of its cells. Returns its moves.
  STATESPACE_INLINE std::uint32_t sweep(harvest& found, std::uint32_t at, cell place,
                                        unsigned quadrant) const {
    const unsigned first = quadrant;
    const unsigned second = (quadrant + 1) % 4;
    const unsigned diagonal = 4 + quadrant;
    std::uint32_t first_bit = moves_->bit(place, first);
    std::uint32_t second_bit = moves_->bit(place, second);
    double length = 0;
    for (std::uint32_t steps = 0; steps != longest_diagonal; ++steps) {
      run(found, at, first_bit, first, length);
      run(found, at, second_bit, second, length);
      if ((moves_->legal(at) >> diagonal & 1) == 0) return steps;
      at += moves_->step(diagonal);
      first_bit += moves_->bit_step(quadrant, 0);
      second_bit += moves_->bit_step(quadrant, 1);
      length += std::numbers::sqrt2;
    }
    found.add({at, diagonal}, length, true);
    return longest_diagonal;
  }

  STATESPACE_NOINLINE bool one_jump_apart(cell from, cell to) const {
    if (!query_->problem.is_open(to)) return false;
    const unsigned diagonal = to.y > from.y ? (to.x > from.x ? 4 : 5) : (to.x > from.x ? 7 : 6);
    for (; from.x != to.x && from.y != to.y; from = neighbour(from, diagonal)) {
      if ((moves_->legal(moves_->index(from)) >> diagonal & 1) == 0) return false;
    }
    const unsigned heading = to.y == from.y ? (to.x > from.x ? 0 : 2) : (to.y > from.y ? 1 : 3);
    const auto left = static_cast<std::uint32_t>(std::abs(to.x - from.x + to.y - from.y));
    return left <= moves_->run_length(moves_->bit(from, heading), longest_straight);
  }

  const query<grid, Goal>* query_;
  const move_map* moves_;
};

}  // namespace statespace::detail
