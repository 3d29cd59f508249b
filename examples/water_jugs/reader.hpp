// Reads one puzzle a line: "3 5 to 4", or "8/8 5 3 to 4" where the first jug starts with 8.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "common/text.hpp"
#include "water_jugs/problem.hpp"

namespace water_jugs {

struct instance {
  levels capacities;
  levels start;
  int target = 0;
};

inline instance read_puzzle(const example::line& line) {
  constexpr int most = 1'000'000'000;
  constexpr std::size_t most_jugs = 100;
  auto fields = line.fields();
  if (fields.size() < 3 || example::lower_case(fields[fields.size() - 2]) != "to") {
    line.fail("write the jugs, 'to' and the amount wanted, as in: 3 5 to 4");
  }
  instance read;
  read.target = static_cast<int>(line.integer(fields.back(), "the amount wanted", 0, most));
  fields.resize(fields.size() - 2);
  if (fields.size() > most_jugs) line.fail("there are more than 100 jugs");
  for (const std::string_view jug : fields) {
    const auto slash = jug.find('/');
    const bool has_level = slash != std::string_view::npos;
    const auto capacity =
        line.integer(jug.substr(has_level ? slash + 1 : 0), "a capacity", 1, most);
    const auto level = has_level ? line.integer(jug.substr(0, slash), "a level", 0, capacity) : 0;
    read.capacities.push_back(static_cast<int>(capacity));
    read.start.push_back(static_cast<int>(level));
  }
  return read;
}

inline std::vector<instance> read_puzzles(const example::text& input) {
  std::vector<instance> puzzles;
  for (const example::line& line : input) {
    if (line.is_blank_or_comment() || (puzzles.empty() && line.is_heading())) continue;
    puzzles.push_back(read_puzzle(line));
  }
  if (puzzles.empty()) input.fail("there is no puzzle; write one like 3 5 to 4");
  return puzzles;
}

}  // namespace water_jugs
