#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "common/solver.hpp"
#include "sliding_puzzle/problem.hpp"
#include "sliding_puzzle/reader.hpp"

using namespace sliding_puzzle;

namespace {

constexpr std::string_view sample = "2 3 4 1 5 x 7 6 8";

template <class Board>
void solve_board(const example::solver<puzzle<Board>>& solver, const instance& given,
                 const layout& goal, estimate kind) {
  const puzzle<Board> rules{given.board, goal, kind};
  const auto result = solver.solve(given.name, rules, pack<Board>(given.board), pack<Board>(goal));
  if (result) std::cout << std::string(result->actions.begin(), result->actions.end()) << '\n';
}

estimate estimate_named(const std::string& name) {
  if (name == "hamming") return estimate::hamming;
  return name == "manhattan" ? estimate::manhattan : estimate::linear_conflict;
}

}  // namespace

int main(int argc, char** argv) {
  example::command_line options{
      "sliding_puzzle",
      "Solves sliding-tile puzzles up to 5x5. U, D, L and R are the moves of the blank."};
  std::vector<std::string> boards;
  std::string size;
  std::string goal = "blank-last";
  std::string heuristic = "manhattan";
  options.option("boards", boards, "A file of boards, - for standard input, or one board");
  options.option("--size", size, "ROWSxCOLUMNS, for an oblong board written on one line");
  options.option("--goal", goal, "blank-last, blank-first or a board");
  options.choice("--heuristic", heuristic, {"manhattan", "hamming", "linear-conflict"},
                 "The estimate of the moves left");
  const example::solver<puzzle<small_board>> small{options, "astar", "moves"};
  const example::solver<puzzle<large_board>> large{options, "astar", "moves"};

  return options.run(argc, argv, [&] {
    const auto shape = size.empty() ? std::nullopt : std::optional{read_size(size)};
    for (const auto& given : read_boards(options.input(boards, sample, looks_like_board), shape)) {
      const layout target = read_goal(goal, given.board);
      if (!same_parity(given.board, target)) {
        example::report_unsolvable(options.shared(), given.name, "its parity is not the goal's");
      } else if (target.tiles.size() <= capacity<small_board>) {
        solve_board(small, given, target, estimate_named(heuristic));
      } else {
        solve_board(large, given, target, estimate_named(heuristic));
      }
    }
  });
}
