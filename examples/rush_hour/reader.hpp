// Reads boards in Michael Fogleman's notation: o or . is empty, x is a wall, and A is the car.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "common/letter_grid.hpp"
#include "rush_hour/problem.hpp"

namespace rush_hour {

struct instance {
  lot rules;
  offsets start;
};

inline instance read_board(const example::letter_grid& grid) {
  std::vector<vehicle> vehicles;
  offsets start;
  for (const example::block& piece : grid.blocks("o.x")) {
    const std::string name = example::quote(piece.letter);
    if (!example::is_upper(piece.letter)) {
      grid.origin.fail(name + " is not a vehicle (A to Z), an empty cell (o or .) or a wall (x)");
    }
    if ((piece.height == 1) == (piece.width == 1)) {
      grid.origin.fail("vehicle " + name + " must be one cell wide and at least two long");
    }
    const bool across = piece.height == 1;
    bitboard home = 0;
    for (int i = 0; i < piece.height * piece.width; ++i) {
      home |= across ? cell(piece.row, i) : cell(i, piece.column);
    }
    start.set(vehicles.size(), across ? piece.column : piece.row);
    vehicles.push_back({piece.letter, home, across ? 1 : 8});
  }
  if (vehicles.empty() || vehicles[0].letter != 'A' || vehicles[0].stride != 1) {
    grid.origin.fail("the board needs a car A that lies across it");
  }
  bitboard walls = 0;
  for (int i = 0; i < side * side; ++i) {
    if (grid.cells[i] == 'x') walls |= cell(i / side, i % side);
  }
  return {{std::move(vehicles), walls}, start};
}

inline std::vector<instance> read_boards(const example::text& input) {
  std::vector<instance> boards;
  for (const auto& grid : example::read_letter_grids(input, side, side)) {
    boards.push_back(read_board(grid));
  }
  return boards;
}

}  // namespace rush_hour
