// A made-up map, for running without a file.
#pragma once

#include <cstdint>
#include <statespace/grid/grid.hpp>

namespace grid_path {

/// Square rooms of `side` cells. Each wall is missing or has a door, so all rooms are connected.
inline statespace::grid rooms(int width, int height, int side) {
  const auto is_open = [=](statespace::cell c) {
    const int x = c.x % side;
    const int y = c.y % side;
    if (c.x == 0 || c.y == 0 || c.x == width - 1 || c.y == height - 1) return false;
    if (x == 0 && y == 0) return false;
    if (x != 0 && y != 0) return true;
    // One roll of the dice for each wall, the same on every platform.
    auto roll = static_cast<std::uint32_t>(c.x / side * 7919 + c.y / side * 104'729 + int{x == 0});
    for (int round = 0; round < 2; ++round) roll = (roll ^ roll >> 15) * 0x9E3779B1U;
    const int door = 1 + static_cast<int>(roll >> 16) % (side - 2);
    return roll >> 30 == 0 || x + y == door || x + y == door + 1;
  };
  return {width, height, is_open};
}

}  // namespace grid_path
