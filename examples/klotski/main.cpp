#include <string>
#include <vector>

#include "common/solver.hpp"
#include "klotski/problem.hpp"
#include "klotski/reader.hpp"

using namespace klotski;

namespace {

// The classic layout, Heng Dao Li Ma.
constexpr std::string_view sample = R"(
HAAI
HAAI
JBBK
JNOK
P..Q
)";

std::string draw(const tray& rules, const positions& at) {
  std::string board(rows * columns, '.');
  for (unsigned i = 0; i < rules.size(); ++i) {
    for (unsigned cell = 0; cell < board.size(); ++cell) {
      if ((rules.cells_of(i, at) >> cell & 1U) != 0) board[cell] = rules.letter(i);
    }
  }
  return board;
}

void show(const tray& rules, const ss::result_t<tray>& result) {
  std::vector<std::string> captions{"start"};
  std::vector<std::string> boards{draw(rules, result.path[0])};
  for (std::size_t move = 1; move < result.path.size(); ++move) {
    captions.push_back(std::to_string(move) + ": " + result.actions[move - 1]);
    boards.push_back(draw(rules, result.path[move]));
  }
  example::print_frames(captions, boards, columns);
}

}  // namespace

int main(int argc, char** argv) {
  example::command_line options{"klotski",
                                "Brings the 2x2 block to the bottom centre in the fewest moves. A "
                                "move takes one piece any distance."};
  std::vector<std::string> layouts;
  options.option("layouts", layouts, "A file of layouts, - for standard input, or one layout");
  const example::solver<tray, block_is_out> solver{options, "bfs", "moves"};

  return options.run(argc, argv, [&] {
    const auto is_layout = [](std::string_view given) {
      return given.size() == rows * columns && given.find('/') == std::string_view::npos &&
             !given.ends_with(".txt");
    };
    int count = 0;
    for (const auto& [rules, start] : read_layouts(options.input(layouts, sample, is_layout))) {
      const auto result = solver.solve("layout " + std::to_string(++count), rules, start, {});
      if (result) show(rules, *result);
    }
  });
}
