// The default searches beside the baselines, on problems of many shapes.
#include "problems/variety.hpp"

#include "support/workload.hpp"

namespace bench {
namespace {

const section variety{[] {
  const auto add = []<strategy Strategy>(const std::string& name, auto make) {
    add_textbook<Strategy, robin_map>(name, make);
    add_function<Strategy>(name, make);
  };
  for_each_state_size(add);
  for_each_cost_range(add);
  for_each_heuristic(add);
}};

}  // namespace
}  // namespace bench
