// Landmarks in a table file. Its values are the rows, and then the three numbers of the layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <utility>
#include <vector>

#include "statespace/heuristics/landmarks.hpp"
#include "statespace/heuristics/table_file.hpp"

namespace statespace {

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
  const auto refuse = [&] { detail::fail((path.string() + " is corrupt: bad layout").c_str()); };
  if (values.size() % 16 != 3) refuse();
  table.lines_per_row = static_cast<std::uint32_t>(values.end()[-3]);
  table.exponent = values.end()[-2];
  table.symmetric = values.back() != 0;
  const auto rows = static_cast<std::uint64_t>(problem.rank_count());
  if (rows * table.lines_per_row != values.size() / 16 ||
      table.exponent != detail::usable_exponent<cost_t<P>>(table.exponent)) {
    refuse();
  }
  table.lines.resize(values.size() / 16);
  for (std::size_t i = 0; i != table.lines.size(); ++i) {
    std::memcpy(&table.lines[i], &values[16 * i], sizeof table.lines[i]);
  }
  return landmarks<detail::held_t<P>>{std::forward<P>(problem), std::move(table)};
}

}  // namespace statespace
