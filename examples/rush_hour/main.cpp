#include <cstdlib>
#include <string>
#include <vector>

#include "common/solver.hpp"
#include "rush_hour/problem.hpp"
#include "rush_hour/reader.hpp"

using namespace rush_hour;

namespace {

constexpr std::string_view sample = R"(
BBC..D
..C..D
AAC.ED
.FFFE.
.G..HH
.G.II.
)";

std::string draw(const lot& rules, const offsets& at) {
  std::string board;
  for (int i = 0; i < side * side; ++i) {
    const bitboard here = cell(i / side, i % side);
    board += (rules.walls() & here) != 0 ? 'x' : '.';
    for (unsigned v = 0; v < rules.vehicles().size(); ++v) {
      if ((rules.cells_of(v, at) & here) != 0) board.back() = rules.vehicles()[v].letter;
    }
  }
  return board;
}

void show(const lot& rules, const ss::result_t<lot>& result) {
  std::vector<std::string> captions{"start"};
  std::vector<std::string> boards;
  for (const slide move : result.actions) {
    const vehicle& moved = rules.vehicles()[move.vehicle];
    const char* const forward = moved.stride == 1 ? " right " : " down ";
    const char* const back = moved.stride == 1 ? " left " : " up ";
    captions.push_back(std::string{moved.letter} + (move.steps > 0 ? forward : back) +
                       std::to_string(std::abs(move.steps)));
  }
  boards.reserve(result.path.size());
  for (const offsets& at : result.path) boards.push_back(draw(rules, at));
  example::print_frames(captions, boards, side);
}

}  // namespace

int main(int argc, char** argv) {
  example::command_line options{
      "rush_hour", "Frees car A in the fewest moves. A move slides one vehicle any distance."};
  std::vector<std::string> boards;
  options.option("boards", boards, "A file of boards, - for standard input, or one board");
  const example::solver<lot, car_is_out> solver{options, "bfs", "moves"};

  return options.run(argc, argv, [&] {
    const auto is_board = [](std::string_view given) {
      return given.size() == side * side && given.find("AA") != std::string_view::npos;
    };
    int count = 0;
    for (const auto& [rules, start] : read_boards(options.input(boards, sample, is_board))) {
      const auto result = solver.solve("board " + std::to_string(++count), rules, start, {&rules});
      if (result) show(rules, *result);
    }
  });
}
