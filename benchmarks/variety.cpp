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
  // How time and memory grow with the space. The largest takes 2 GB.
  std::uint32_t size = 100'000;
  for (const char* states : {"1e5", "1e6", "1e7", "1e8"}) {
    add_function<strategy::bfs>(std::string{"growth-"} + states,
                                exhausting(random_space<std::uint32_t>{size, 4}), "", {-1});
    size *= 10;
  }
}};

}  // namespace
}  // namespace bench
