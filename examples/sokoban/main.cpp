#include <cstdint>
#include <iostream>
#include <string>

#include "common/solver.hpp"
#include "sokoban/problem.hpp"
#include "sokoban/reader.hpp"

using namespace sokoban;

namespace {

constexpr std::string_view sample = R"(
 #######
##  #  #
#  $$  #
# #  $ ##
#  .#.@ #
#  .    #
#########
)";

void show(const level& rows, const warehouse& rules, const ss::result_t<warehouse>& result) {
  for (const std::string& row : rows) std::cout << row << '\n';
  for (std::size_t i = 0; i < result.actions.size(); ++i) {
    std::cout << rules.steps(result.path[i], result.actions[i]);
  }
  std::cout << "\n\n";
}

}  // namespace

int main(int argc, char** argv) {
  example::command_line options{
      "sokoban",
      "Solves Sokoban levels in the fewest pushes. In a solution, l, u, r "
      "and d are steps, and capitals are pushes."};
  std::string path;
  std::int64_t only = 0;
  options.option("levels", path, "An XSB file, or - for standard input");
  options.option("--level", only, "Solve only this level, counting from 1", 1, INT32_MAX);
  const example::solver<warehouse, all_stored> solver{options, "astar", "pushes"};

  return options.run(argc, argv, [&] {
    const example::text input = options.input(path, sample);
    const auto levels = read_levels(input);
    if (only > std::ssize(levels)) input.fail("the last level is " + std::to_string(levels.size()));
    std::int64_t count = 0;
    for (const level& rows : levels) {
      if (++count != only && only != 0) continue;
      const warehouse rules{rows};
      const auto result =
          solver.solve("level " + std::to_string(count), rules, rules.start(), {&rules});
      if (result) show(rows, rules, *result);
    }
  });
}
