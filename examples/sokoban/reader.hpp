// Reads collections of levels in the XSB format. Any other line is a title or a comment.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/text.hpp"

namespace sokoban {

/// The rows of one level, as `warehouse` takes them.
using level = std::vector<std::string>;

namespace detail {

inline constexpr std::size_t max_side = 100;
inline constexpr int max_boxes = 200;
inline constexpr std::string_view symbols = "#@+$*. -_";

// A line that has walls at both ends and is mostly symbols is a row, though perhaps a faulty one.
inline bool is_row(const example::line& line) {
  const std::string_view row = line.content;
  const auto wrong = row.find_first_not_of(symbols);
  if (wrong == std::string_view::npos) return row.find_first_of("#*") != std::string_view::npos;
  const auto first = row.find_first_not_of(" \t-_");
  if (first != std::string_view::npos && row[first] == '#' && row.back() == '#' &&
      std::ranges::count_if(row, example::is_letter) < 3) {
    line.fail(example::quote(row[wrong]) + " is not one of the symbols # @ + $ * . - _ and space");
  }
  return false;
}

inline void require_walls(const std::vector<example::line>& lines, level rows, int x, int y) {
  std::vector<std::pair<int, int>> open{{x, y}};
  while (!open.empty()) {
    const auto [column, row] = open.back();
    open.pop_back();
    if (row < 0 || row >= std::ssize(rows) || column < 0 || column >= std::ssize(rows[row])) {
      lines[std::clamp<std::ptrdiff_t>(row, 0, std::ssize(rows) - 1)].fail(
          "the level is not closed by walls here; is a row missing or out of line?");
    }
    if (std::exchange(rows[row][column], '#') == '#') continue;
    open.insert(open.end(),
                {{column - 1, row}, {column + 1, row}, {column, row - 1}, {column, row + 1}});
  }
}

inline level read_level(const std::vector<example::line>& lines) {
  level rows;
  int players = 0;
  int boxes = 0;
  int goals = 0;
  for (const example::line& line : lines) {
    for (const char symbol : line.content) {
      players += symbol == '@' || symbol == '+' ? 1 : 0;
      boxes += symbol == '$' || symbol == '*' ? 1 : 0;
      goals += symbol == '.' || symbol == '*' || symbol == '+' ? 1 : 0;
    }
    rows.emplace_back(line.content);
  }
  const auto fail = [&](const std::string& cause) {
    lines[0].fail("the level in lines " + std::to_string(lines[0].number) + " to " +
                  std::to_string(lines.back().number) + " has " + cause);
  };
  if (players != 1) fail(std::to_string(players) + " players (@ or +), and needs one");
  if (boxes != goals)
    fail(std::to_string(boxes) + " boxes but " + std::to_string(goals) + " goals");
  if (boxes > max_boxes) fail("more than " + std::to_string(max_boxes) + " boxes");
  for (int y = 0; y < std::ssize(rows); ++y) {
    const auto x = rows[y].find_first_of("@+");
    if (x != std::string::npos) require_walls(lines, rows, static_cast<int>(x), y);
  }
  return rows;
}

}  // namespace detail

inline std::vector<level> read_levels(const example::text& input) {
  std::vector<level> levels;
  std::vector<example::line> lines;
  const auto finish = [&] {
    // A rule of # or * alone is part of a comment.
    const bool is_rule =
        lines.size() == 1 && lines[0].content.find_first_of("@+$.") == std::string::npos;
    if (!lines.empty() && !is_rule) levels.push_back(detail::read_level(lines));
    lines.clear();
  };
  for (const example::line& line : input) {
    if (!detail::is_row(line)) {
      finish();
      continue;
    }
    lines.push_back(line);
    if (std::max(lines.size(), line.content.size()) > detail::max_side) {
      line.fail("the level is larger than 100 by 100");
    }
  }
  finish();
  if (levels.empty()) input.fail("there is no level in the XSB format");
  return levels;
}

}  // namespace sokoban
