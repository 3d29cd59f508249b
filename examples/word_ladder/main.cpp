#include <algorithm>
#include <iostream>
#include <string>

#include "common/solver.hpp"
#include "word_ladder/problem.hpp"
#include "word_ladder/reader.hpp"

using namespace word_ladder;

namespace {

constexpr std::string_view sample =
    "bold\nbolt\ncard\ncare\ncold\ncolt\ncord\ncore\ncorn\ngold\nhard\nharm\nheal\nhead\nheld\n"
    "hold\ntail\ntall\nteal\ntell\nward\nware\nwarm\nword\nwore\nwork\nworm\nworn\n";

}  // namespace

int main(int argc, char** argv) {
  example::command_line options{"word_ladder",
                                "Turns one word into another, one letter at a time."};
  std::string path;
  std::string from = "cold";
  std::string to = "warm";
  options.option("words", path, "A file with one word a line, or - for standard input");
  options.option("from,--from", from, "The first word");
  options.option("to,--to", to, "The last word");
  const example::solver<dictionary> solver{options, "bidirectional_bfs", "moves"};

  return options.run(argc, argv, [&] {
    from = example::lower_case(from);
    to = example::lower_case(to);
    if (from.size() != to.size()) {
      throw example::input_error{example::quote(from) + " and " + example::quote(to) +
                                 " differ in length"};
    }
    const example::text input = options.input(path, sample);
    const dictionary words{read_words(input, from.size())};
    for (const std::string& word : {from, to}) {
      if (words.contains(word)) continue;
      input.fail(example::quote(word) + (std::ranges::all_of(word, example::is_lower)
                                             ? " is not in this list of words"
                                             : " has more than the letters a to z"));
    }
    if (const auto result = solver.solve(from + " to " + to, words, from, to)) {
      for (const std::string& word : result->path) std::cout << "  " << word << '\n';
    }
  });
}
