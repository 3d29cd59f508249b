// The .map and .scen files of the Moving AI benchmarks.
#pragma once

#include <cstddef>
#include <statespace/grid/grid.hpp>
#include <string>
#include <vector>

#include "common/text.hpp"

namespace example {

/// Ground (`.`, `G`) and swamp (`S`) are open. Trees (`T`), water (`W`) and walls (`@`, `O`, `#`)
/// are blocked.
statespace::grid read_map(const text& input, statespace::grid_moves rule);

struct scenario {
  std::size_t line;
  statespace::cell start;
  statespace::cell goal;
  double length;
};

/// Every scenario in `input`, which must be meant for a map of this size. Its ends may be anywhere.
std::vector<scenario> read_scenarios(const text& input, const statespace::grid& map);

/// A cell as "x,y".
std::string to_string(statespace::cell place);

/// Why no path can lead from `start` to `goal`, if one is blocked or off the map. Otherwise empty.
std::string fault_in_ends(const statespace::grid& map, statespace::cell start,
                          statespace::cell goal);

}  // namespace example
