// Public data sets, which live outside the repository.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <optional>
#include <stdexcept>

namespace support {

/// The file `name` under $STATESPACE_DATA_DIR, or nothing if that is not set. Throws if it is set
/// and the file is missing, so that a mistyped name cannot switch a test off.
inline std::optional<std::filesystem::path> data_file(const std::filesystem::path& name) {
  const char* folder = std::getenv("STATESPACE_DATA_DIR");
  if (folder == nullptr || *folder == '\0') return std::nullopt;
  auto path = folder / name;
  if (!std::filesystem::exists(path)) {
    throw std::runtime_error(path.string() + " is missing; check STATESPACE_DATA_DIR");
  }
  return path;
}

}  // namespace support
