// The person at the terminal: a progress line for them, and their Ctrl-C.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdio>
#include <exception>
#include <string>

namespace example {

bool is_terminal(std::FILE* stream);

/// Throw this after reporting a cancelled search; `command_line::run` turns it into exit code 130.
class interrupted : public std::exception {};

/// The span of one long job. While it lives, Ctrl-C sets `cancel_flag()` instead of ending the
/// program. Its end wipes the progress line.
class foreground_job {
 public:
  foreground_job();
  foreground_job(const foreground_job&) = delete;
  foreground_job& operator=(const foreground_job&) = delete;
  foreground_job(foreground_job&&) = delete;
  foreground_job& operator=(foreground_job&&) = delete;
  ~foreground_job();

  /// For `limits::cancel`.
  static std::atomic<bool>* cancel_flag();

  /// Whether to `show` something now: standard error is a terminal, and the last line is stale.
  [[nodiscard]] bool progress_due(double seconds) const {
    return seconds >= next_due_ || seconds < last_shown_;
  }

  /// Replaces the progress line, `seconds` into the job.
  void show(double seconds, const std::string& progress);

 private:
  void (*previous_handler_)(int);
  double next_due_;
  double last_shown_ = 0;  // An earlier time means that another search has begun.
  std::size_t shown_ = 0;
};

}  // namespace example
