#include "common/terminal.hpp"

#include <algorithm>
#include <csignal>
#include <initializer_list>
#include <iomanip>
#include <iostream>
#include <limits>
#include <sstream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace example {
namespace {

constexpr double refresh_seconds = 0.25;

extern "C" void on_interrupt(int /*signal*/) { foreground_job::cancel_flag()->store(true); }

std::string scaled(double value, double step, std::initializer_list<const char*> units) {
  const auto* unit = units.begin();
  for (; value >= 1000 && unit + 1 != units.end(); ++unit) value /= step;
  const int decimals = unit == units.begin() || value >= 100 ? 0 : 1 + static_cast<int>(value < 10);
  std::ostringstream out;
  out << std::fixed << std::setprecision(decimals) << value << ' ' << *unit;
  return out.str();
}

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

std::string with_commas(std::uint64_t count) {
  std::string digits = std::to_string(count);
  for (std::size_t at = digits.size(); at > 3;) digits.insert(at -= 3, 1, ',');
  return digits;
}

std::string format_bytes(double bytes) { return scaled(bytes, 1024, {"B", "KiB", "MiB", "GiB"}); }

std::string format_seconds(double seconds) {
  return scaled(seconds * 1e6, 1000, {"us", "ms", "s"});
}

}  // namespace example
