// The answers that come with the public data sets.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "common/text.hpp"

/// The numbers in one column of a file, counted from the right if `column` is negative.
inline std::vector<std::int64_t> published(const std::filesystem::path& file, int column) {
  std::vector<std::int64_t> numbers;
  for (const example::line& line : example::text::read(file.string())) {
    if (line.is_blank_or_comment()) continue;
    const auto fields = line.fields();
    const auto field = fields.at(column < 0 ? fields.size() + column : column);
    numbers.push_back(line.integer(field, "an answer", 0, INT64_MAX));
  }
  return numbers;
}
