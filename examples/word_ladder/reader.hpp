// Reads a list of words.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "common/text.hpp"

namespace word_ladder {

/// The words of `length` letters, in lower case, from a list with one word a line. A number beside
/// a word is ignored. Titles, phrases and entries with anything but the letters a to z, such as
/// "cat's", are left out.
inline std::vector<std::string> read_words(const example::text& input, std::size_t length) {
  std::vector<std::string> words;
  bool is_a_list = false;
  for (const example::line& line : input) {
    if (line.is_blank_or_comment()) continue;
    auto fields = line.fields();
    std::erase_if(fields, [](std::string_view field) { return example::is_digit(field[0]); });
    if (fields.size() != 1) continue;
    is_a_list = true;
    if (fields[0].size() == length && std::ranges::all_of(fields[0], example::is_letter)) {
      words.push_back(example::lower_case(fields[0]));
    }
  }
  if (!is_a_list) input.fail("there is no word; write one word on each line");
  return words;
}

}  // namespace word_ladder
