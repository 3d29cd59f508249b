// Reads boards: one a line, typed as rows, or as "id tiles... length" like Korf's.
#pragma once

#include <algorithm>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/text.hpp"
#include "sliding_puzzle/columns.hpp"
#include "sliding_puzzle/problem.hpp"

namespace sliding_puzzle {

struct board_size {
  unsigned rows = 0;
  unsigned columns = 0;
  [[nodiscard]] unsigned cells() const { return rows * columns; }
};

struct instance {
  std::string name;
  layout board;
};

/// Whether an argument could be a board, and not the name of a file.
inline bool looks_like_board(std::string_view argument) {
  return argument.find_first_not_of("0123456789xX_ \t\r\n,;|/[](){}") == std::string_view::npos ||
         (example::is_digit(argument[0]) && argument.find(' ') != std::string_view::npos);
}

/// Reads "3x4" as 3 rows of 4.
inline board_size read_size(const std::string& given) {
  const auto side = [&](std::size_t at) { return static_cast<unsigned>(given[at] - '0'); };
  const auto valid = [&](std::size_t at) { return side(at) >= 1 && side(at) <= max_side; };
  if (given.size() != 3 || (given[1] != 'x' && given[1] != 'X') || !valid(0) || !valid(2)) {
    throw example::input_error{"--size must be ROWSxCOLUMNS, up to 5x5, not " +
                               example::quote(given)};
  }
  return {side(0), side(2)};
}

class board_reader {
 public:
  explicit board_reader(std::optional<board_size> size) : size_{size} {}

  std::vector<instance> read(const example::text& input) && {
    for (const example::line& line : input) {
      if (line.is_blank_or_comment()) {
        if (rows_are_a_board()) finish_rows();
      } else if (is_title(line)) {
        heading_ = line;
        named_columns_ = line.column_names().size();
      } else {
        add(line);
      }
    }
    finish_rows();
    if (boards_.empty()) input.fail("there is no board; write one like 2 3 4 1 5 x 7 6 8");
    return std::move(boards_);
  }

 private:
  using fields = std::vector<std::string_view>;

  static bool is_blank(std::string_view field) {
    return field == "x" || field == "X" || field == "_";
  }

  [[nodiscard]] bool is_title(const example::line& line) const {
    return boards_.empty() && rows_.empty() && line.is_heading() && !looks_like_board(line.content);
  }

  static fields split(const example::line& line) {
    fields found = line.fields("/[](){}");
    // In the compact form, such as 283104765 or 283/104/765, each character is a tile.
    const bool compact = found.size() == 1 || (line.fields().size() == 1 && found.size() <= 3);
    if (!compact || line.content.size() > 100) return found;
    fields symbols;
    for (const auto field : found) {
      for (std::size_t i = 0; i < field.size(); ++i) symbols.push_back(field.substr(i, 1));
    }
    return symbols;
  }

  static std::vector<unsigned> tiles_of(const example::line& line, const fields& all,
                                        std::size_t first, std::size_t count) {
    std::vector<unsigned> tiles;
    for (std::size_t i = first; i < first + count; ++i) {
      constexpr unsigned last = max_side * max_side - 1;
      tiles.push_back(
          is_blank(all[i]) ? 0 : static_cast<unsigned>(line.integer(all[i], "a tile", 0, last)));
    }
    return tiles;
  }

  static bool is_permutation(std::vector<unsigned> tiles) {
    std::ranges::sort(tiles);
    return std::ranges::adjacent_find(tiles) == tiles.end() && tiles.back() == tiles.size() - 1;
  }

  void add(const example::line& line) {
    const fields all = split(line);
    if (all.empty()) return;
    const bool is_row =
        size_ ? all.size() == size_->columns && size_->rows > 1 : all.size() <= max_side;
    if (is_row) {
      if (boards_.empty() && rows_.empty()) check_columns(heading_, all.size(), 0, all.size());
      add_row(line, tiles_of(line, all, 0, all.size()));
    } else {
      finish_rows();
      add_whole(line, all);
    }
  }

  // A line holds the tiles, perhaps after an id, and then perhaps before a known length.
  void add_whole(const example::line& line, const fields& all) {
    board_size size = size_.value_or(board_size{2, 2});
    while (!size_ && size.rows < max_side && all.size() > size.cells() + 2) {
      size = {size.rows + 1, size.columns + 1};
    }
    const auto every_field_is_a_tile = [&] {
      return std::ranges::all_of(
                 all,
                 [&](auto field) {
                   const auto number =
                       example::to_integer(field).value_or(is_blank(field) ? 0 : -1);
                   return number >= 0 && number < std::min<int>(25, static_cast<int>(all.size()));
                 }) &&
             is_permutation(tiles_of(line, all, 0, all.size()));
    };
    // Six tiles could pass for a 2x2 board with an id and a length, and ten for a 3x3 with an id.
    const bool oblong = !size_ && (all.size() == 6 || all.size() == 10) && every_field_is_a_tile();
    if (all.size() < size.cells() || all.size() > size.cells() + 2 ||
        (oblong && (all.size() == 6 || boards_.empty()))) {
      line.fail(std::to_string(all.size()) + " tiles do not make a " +
                (size_ ? std::to_string(size.rows) + 'x' + std::to_string(size.columns) + " board"
                       : "square board; give the shape with --size, such as --size 3x4"));
    }
    const bool has_id = all.size() > size.cells();
    if (boards_.empty()) check_columns(heading_, all.size(), has_id ? 1 : 0, size.cells());
    if (all.size() == size.cells() + 1 && named_columns_ == size.cells() + 2) check_no_gap(line);
    store(line, {size.rows, size.columns, tiles_of(line, all, has_id ? 1 : 0, size.cells())});
    if (has_id && example::to_integer(all[0])) boards_.back().name = "board " + std::string{all[0]};
  }

  void add_row(const example::line& line, const std::vector<unsigned>& row) {
    const bool continues = row.size() == width_ && std::ranges::min(row) >= rows_.size();
    if (rows_are_a_board() && !continues) finish_rows();
    if (rows_.empty()) {
      first_row_ = line;
      width_ = static_cast<unsigned>(row.size());
    } else if (row.size() != width_) {
      line.fail("this row has " + std::to_string(row.size()) + " tiles, but the one above has " +
                std::to_string(width_));
    }
    rows_.insert(rows_.end(), row.begin(), row.end());
    if (rows_.size() == (size_ ? size_->cells() : max_side * width_)) finish_rows();
  }

  // A single row of four is a whole 2x2 board.
  [[nodiscard]] bool rows_are_a_board() const {
    return !size_ && (rows_.size() > width_ || rows_.size() == 4) && is_permutation(rows_);
  }

  void finish_rows() {
    if (rows_.empty()) return;
    board_size size{static_cast<unsigned>(rows_.size()) / width_, width_};
    if (!size_ && size.rows == 1 && size.columns == 4) size = {2, 2};
    if (size.rows < (size_ ? size_->rows : 2)) first_row_.fail("the board has too few rows");
    store(first_row_, {size.rows, size.columns, std::exchange(rows_, {})});
  }

  void store(const example::line& line, layout board) {
    std::vector<bool> seen(board.tiles.size());
    for (const unsigned tile : board.tiles) {
      const std::string name = tile == 0 ? "the blank" : "tile " + std::to_string(tile);
      if (tile >= seen.size()) {
        line.fail(name + " is too high for a " + std::to_string(board.rows) + 'x' +
                  std::to_string(board.columns) + " board, whose tiles are 1 to " +
                  std::to_string(seen.size() - 1) + " and a blank (x or 0)");
      }
      if (seen[tile]) line.fail(name + " appears twice");
      seen[tile] = true;
    }
    boards_.push_back({"board " + std::to_string(boards_.size() + 1), std::move(board)});
  }

  std::optional<board_size> size_;
  std::vector<instance> boards_;
  std::vector<unsigned> rows_;  // Of a board that is still being read.
  unsigned width_ = 0;
  example::line first_row_;
  example::line heading_;
  std::size_t named_columns_ = 0;
};

/// Every board in `input`. Without a `size`, a board on one line must be square.
inline std::vector<instance> read_boards(const example::text& input,
                                         std::optional<board_size> size = {}) {
  return board_reader{size}.read(input);
}

/// The goal for a board of this shape: "blank-last", "blank-first" or a board.
inline layout read_goal(const std::string& given, layout shape) {
  if (given == "blank-first" || given == "blank-last") {
    std::iota(shape.tiles.begin(), shape.tiles.end(), given == "blank-first" ? 0U : 1U);
    if (given == "blank-last") shape.tiles.back() = 0;
    return shape;
  }
  const example::text input{"--goal", given};
  if (!looks_like_board(given)) input.fail("this must be blank-last, blank-first or a board");
  const auto goals = read_boards(input, board_size{shape.rows, shape.columns});
  if (goals.size() > 1) input.fail("this must be one board");
  return goals[0].board;
}

}  // namespace sliding_puzzle
