#pragma once

#include <cstddef>
#include <filesystem>
#include <iterator>
#include <random>
#include <string>

namespace support {

/// A fresh folder that lasts as long as this object.
class scratch_folder {
 public:
  scratch_folder() { std::filesystem::create_directory(path_); }
  scratch_folder(const scratch_folder&) = delete;
  scratch_folder& operator=(const scratch_folder&) = delete;
  ~scratch_folder() { std::filesystem::remove_all(path_); }

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }
  std::ptrdiff_t size() const {
    return std::distance(std::filesystem::directory_iterator{path_}, {});
  }

 private:
  std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                ("statespace-" + std::to_string(std::random_device{}()));
};

}  // namespace support
