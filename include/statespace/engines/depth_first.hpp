// IDA*: passes of the depth-first engine under a rising bound.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "statespace/engines/deepening.hpp"
#include "statespace/engines/descent.hpp"
#include "statespace/engines/session.hpp"
#include "statespace/engines/trace.hpp"

namespace statespace {

/// The most memory that IDA* may use to recognise states that it has reached before. The table
/// starts small and grows. 0 switches it off.
struct transposition_table {
  std::int64_t bytes = std::int64_t{16} << 20;
};

namespace detail {

template <Problem P, class Goal>
void write_best_as_solution(const P& problem, const descent<P, Goal>& searched,
                            result_t<P>& answer) {
  answer.cost = searched.best()->g;
  answer.path = searched.best_path();
  if constexpr (HasActions<P>) replay(problem, answer.path, &answer.actions);
}

template <Problem P, class Goal>
void write_best_as_closest(const query<P, Goal>& asked, const descent<P, Goal>& searched,
                           std::vector<state_t<P>>& states) {
  if (searched.best()) {
    states = searched.best_path();
  } else if (asked.starts.size() != 0) {
    states.push_back(asked.starts[0]);
  }
}

template <class P, class Goal, class /*Policies*/>
class depth_first {
 public:
  using cost = cost_t<P>;
  using options = transposition_table;

  depth_first(const query<P, Goal>& asked, search_memory& memory, options table)
      : query_(&asked), memory_(&memory), descent_(asked, memory, table.bytes) {}

  void clear() {
    descent_.clear();
    plan_ = {};
    in_pass_ = false;
  }
  void begin() const { check_estimate_at_goals(*query_); }

  template <class Events>
  outcome advance(std::int64_t budget, const std::optional<cost>& max_cost, const Events& events) {
    while (!memory_->refused()) {
      const outcome verdict = plan_.verdict(max_cost);
      if (verdict != outcome::paused) return verdict;
      const std::uint64_t expanded = stats().expanded;
      if (!in_pass_) {
        plan_.open_pass(expanded, max_cost);
        descent_.open(plan_.pass(), plan_.ceiling());
        descent_.seed();
        in_pass_ = true;
        if (!descent_.idle()) events.layer(*this, plan_.lower_bound());
      } else if (descent_.idle()) {
        plan_.complete_pass(expanded, descent_.left_out());
        in_pass_ = false;
      } else if (expanded >= plan_.patience()) {
        plan_.abandon_pass();
        in_pass_ = false;
      } else if (budget == 0) {
        break;
      } else {
        const std::uint64_t most = std::min<std::uint64_t>(budget, plan_.patience() - expanded);
        budget -= descent_.advance(static_cast<std::int64_t>(most), events);
      }
      if (descent_.best() && descent_.best()->at_goal) {
        plan_.reach_goal(descent_.best()->g);
        descent_.lower_ceiling(plan_.ceiling());
      }
    }
    return outcome::paused;
  }

  const statistics& stats() const { return descent_.stats(); }
  std::uint64_t open() const { return descent_.waiting(); }
  cost lower_bound() const { return plan_.lower_bound(); }

  void write_solution(result_t<P>& answer) const {
    write_best_as_solution(query_->problem, descent_, answer);
  }
  void write_closest(std::vector<state_t<P>>& states) const {
    write_best_as_closest(*query_, descent_, states);
  }

 private:
  const query<P, Goal>* query_;
  search_memory* memory_;
  descent<P, Goal> descent_;
  deepening<cost> plan_;
  bool in_pass_ = false;
};

}  // namespace detail
}  // namespace statespace
