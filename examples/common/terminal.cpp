#include "common/terminal.hpp"

#include <algorithm>
#include <csignal>
#include <iomanip>
#include <iostream>
#include <limits>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace example {
namespace {

constexpr double refresh_seconds = 0.25;

extern "C" void on_interrupt(int /*signal*/) { foreground_job::cancel_flag()->store(true); }

}  // namespace

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

foreground_job::foreground_job()
    : previous_handler_{std::signal(SIGINT, on_interrupt)},
      next_due_{is_terminal(stderr) ? 2 * refresh_seconds
                                    : std::numeric_limits<double>::infinity()} {}

foreground_job::~foreground_job() {
  // After one Ctrl-C the handler stays, so that a second cannot cut the statistics short.
  if (!cancel_flag()->load()) static_cast<void>(std::signal(SIGINT, previous_handler_));
  if (shown_ > 0) std::cerr << '\r' << std::setw(static_cast<int>(shown_) + 2) << "" << '\r';
}

std::atomic<bool>* foreground_job::cancel_flag() {
  static constinit std::atomic<bool> flag{false};
  return &flag;
}

void foreground_job::show(double seconds, const std::string& progress) {
  last_shown_ = seconds;
  next_due_ = seconds + refresh_seconds;
  shown_ = std::max(shown_, progress.size());
  std::cerr << '\r' + progress + std::string(shown_ - progress.size(), ' ');
}

}  // namespace example
