#pragma once

#include <cstdint>

#include "statespace/core/result.hpp"

namespace statespace::detail {

// Decides when a best-first search looks for duplicates. Where they are few, it is faster and
// leaner to look only as entries leave the queue; where they are many, that would swell the queue.
class deferral {
 public:
  bool active() const { return active_; }
  void note_removals(std::uint64_t count) { removed_ += count; }

  void review(const statistics& now, std::uint64_t queued) {
    const std::uint64_t expanded = now.expanded - last_.expanded;
    const std::uint64_t generated = now.generated - last_.generated;
    // One move of each expansion may be the step back, which is skipped.
    const bool few_duplicates = active_
                                    ? 2 * removed_ < 3 * expanded
                                    : 4 * (now.stored - last_.stored + expanded) > 3 * generated;
    // The queue may hold about two entries for each stored state, whatever the input.
    active_ = few_duplicates && queued < 2 * now.stored && generated < 16 * expanded;
    last_ = now;
    removed_ = 0;
  }

 private:
  statistics last_;
  std::uint64_t removed_ = 0;
  bool active_ = false;
};

}  // namespace statespace::detail
