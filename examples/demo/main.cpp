// `./run demo`: each search on the same sliding-tile boards, side by side.
#include <iomanip>
#include <iostream>
#include <string>

#include "common/solver.hpp"
#include "sliding_puzzle/problem.hpp"
#include "sliding_puzzle/reader.hpp"

using namespace sliding_puzzle;

namespace {

using rules = puzzle<small_board>;

struct exhibit {
  const char* title;
  const char* board;
  const char* goal;
};

// The 15-puzzles are from Richard Korf's set of 100 (1985).
constexpr exhibit exhibits[]{
    {"One of the two hardest 8-puzzles", "8 6 7 2 5 4 3 0 1", "blank-last"},
    {"Korf's 15-puzzle no. 79", "0 1 9 7 11 13 5 3 14 12 4 2 8 6 10 15", "blank-first"},
    {"Korf's 15-puzzle no. 2", "13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6", "blank-first"},
};

void print_board(const layout& board) {
  for (std::size_t cell = 0; cell < board.tiles.size(); ++cell) {
    const unsigned tile = board.tiles[cell];
    std::cout << std::setw(4) << (tile == 0 ? "." : std::to_string(tile))
              << ((cell + 1) % board.columns == 0 ? "\n" : "");
  }
}

void print_row(const std::string& search, const std::string& moves, const std::string& expanded,
               const std::string& memory, const std::string& time) {
  std::cout << "  " << std::left << std::setw(24) << search << std::right << std::setw(8) << moves
            << std::setw(14) << expanded << std::setw(11) << memory << std::setw(11) << time
            << std::endl;
}

void print_heading(const char* title, const layout& board) {
  std::cout << '\n' << title << "\n\n";
  print_board(board);
  std::cout << '\n';
  print_row("search", "moves", "expanded", "memory", "time");
}

void show(const exhibit& shown, const example::settings& flags) {
  const layout board = read_boards({"demo", shown.board})[0].board;
  const layout goal = read_goal(shown.goal, board);
  const rules problem{board, goal};
  if (!flags.quiet) print_heading(shown.title, board);

  std::string shortest;
  for (const auto& search : example::library_algorithms<rules, small_board>()) {
    example::progress_line progress;
    const auto result = search.run({problem, pack<small_board>(board), pack<small_board>(goal),
                                    example::limits_of<int>(flags), progress, flags});
    if (flags.quiet) {
      example::report(flags, shown.title, "moves", example::summarise(result));
      continue;
    }
    print_row(search.name,
              result ? std::to_string(result.cost) : ">= " + std::to_string(result.lower_bound),
              example::with_commas(result.stats.expanded),
              example::format_bytes(static_cast<double>(result.stats.peak_bytes)),
              example::format_seconds(result.stats.seconds));
    if (result.status == ss::status::cancelled) throw example::interrupted{};
    if (result && (shortest.empty() || result.actions.size() < shortest.size())) {
      shortest.assign(result.actions.begin(), result.actions.end());
    }
  }
  if (!shortest.empty()) std::cout << "\n  The blank moves " << shortest << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  example::command_line options{"demo", "Solves three sliding-tile puzzles with each search."};
  example::settings& flags = options.shared();
  flags.timeout = 0.5;
  return options.run(argc, argv, [&] {
    if (!flags.quiet) {
      std::cout << "Each search has " << example::format_seconds(flags.timeout)
                << " for each board. One that is stopped shows the bound that it has proved.\n";
    }
    for (const exhibit& each : exhibits) show(each, flags);
    if (flags.quiet) return;
    std::cout << "\nTry your own board: ./run example sliding_puzzle 2 3 4 1 5 x 7 6 8\n";
  });
}
