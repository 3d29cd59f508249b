// The public data, as the examples' readers take it.
#pragma once

#include <string>

#include "common/text.hpp"
#include "support/data.hpp"

namespace bench {

inline bool has_public_data() { return support::data_file(".").has_value(); }

inline example::text data_text(const std::string& name) {
  return example::text::read(support::data_file(name).value().string());
}

}  // namespace bench
