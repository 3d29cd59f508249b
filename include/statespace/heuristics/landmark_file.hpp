// Landmarks in a table file. Its values are the rows, and then the three numbers of the layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <utility>
#include <vector>

#include "statespace/heuristics/landmarks.hpp"
#include "statespace/heuristics/table_file.hpp"

namespace statespace {
namespace detail {

// Each column must hold distances, or else negated ones, so that no difference can overflow.
inline bool holds_distances(const landmark_table& table) {
  std::vector<std::int32_t> signs(16 * table.lines_per_row, table.symmetric ? 1 : 0);
  for (std::size_t i = 0; i != table.lines.size(); ++i) {
    std::int32_t* sign = &signs[16 * (i % table.lines_per_row)];
    for (const std::int64_t units : table.lines[i].units) {
      if (std::abs(units) > farthest_units && std::abs(units) != unconnected) return false;
      if (*sign == 0 && units != 0) *sign = units < 0 ? -1 : 1;
      if (units * *sign++ < 0) return false;
    }
  }
  return true;
}

}  // namespace detail

/// Saves landmarks. The file is replaced whole or not at all; a failure is a search_error.
template <Unrankable P>
void save_landmarks(const landmarks<P>& marks, const std::filesystem::path& path) {
  const detail::landmark_table& table = marks.table();
  std::vector<std::int32_t> values;
  values.reserve(16 * table.lines.size() + 3);
  for (const auto& line : table.lines) {
    values.insert(values.end(), line.units.begin(), line.units.end());
  }
  values.insert(values.end(),
                {static_cast<std::int32_t>(table.lines_per_row), table.exponent, table.symmetric});
  write_table<std::int32_t>(path, {"landmarks", table.fingerprint}, values);
}

/// Landmarks that were saved for a problem with exactly these moves and costs. Any other file is a
/// search_error that says why. They borrow an lvalue problem and own a temporary one.
template <Searchable P>
requires Unrankable<P>
auto load_landmarks(P&& problem, const std::filesystem::path& path) {
  detail::landmark_table table;
  table.fingerprint = detail::fingerprint_of_moves(problem);
  const auto values = read_table<std::int32_t>(path, {"landmarks", table.fingerprint});
  const auto expect = [&](bool holds, const char* fault = "bad layout") {
    if (!holds) detail::fail((path.string() + " is corrupt: " + fault).c_str());
  };
  expect(values.size() % 16 == 3 && (values.back() == 0 || values.back() == 1));
  table.lines_per_row = static_cast<std::uint32_t>(values.end()[-3]);
  table.exponent = values.end()[-2];
  table.symmetric = values.back() != 0;
  const auto rows = static_cast<std::uint64_t>(problem.rank_count());
  expect(table.lines_per_row <= 2 * landmarks<P>::max_count / 16 &&
         rows * table.lines_per_row == values.size() / 16 && (rows == 0 || values.size() != 3));
  expect(table.exponent == detail::usable_exponent<cost_t<P>>(table.exponent));
  table.lines.resize(values.size() / 16);
  for (std::size_t i = 0; i != table.lines.size(); ++i) {
    std::memcpy(&table.lines[i], &values[16 * i], sizeof table.lines[i]);
  }
  expect(detail::holds_distances(table), "a value is no distance");
  return landmarks<detail::held_t<P>>{std::forward<P>(problem), std::move(table)};
}

}  // namespace statespace
