// A picture of searches side by side: the map, the cells that each expanded, and its path.
#pragma once

#include <algorithm>
#include <cstddef>
#include <statespace/grid/grid.hpp>
#include <string>
#include <vector>

#include "common/grid_picture.hpp"

namespace grid_path {

struct panel {
  std::string title;
  std::string caption;
  std::vector<bool> expanded;  ///< By rank.
  std::vector<statespace::cell> path;
};

inline std::string draw(const statespace::grid& map, statespace::cell start, statespace::cell goal,
                        const std::vector<panel>& panels) {
  namespace svg = example::svg;
  constexpr int margin = 10;
  constexpr int heading = 42;
  const int count = static_cast<int>(panels.size());
  const int columns = std::min(count, count == 4 ? 2 : 3);
  const int longest = std::max(map.width(), map.height());
  // Whole pixels for each cell keep walls even.
  const int scale = std::clamp(900 / columns / longest, 1, 32);
  const int across = std::max(map.width() * scale, 240) + margin;
  const int down = map.height() * scale + heading + margin;
  const double mark = std::max(0.4, 4.5 / scale);

  std::string body;
  for (int i = 0; i < count; ++i) {
    const panel& shown = panels[i];
    const auto expanded = [&](statespace::cell place) { return shown.expanded[map.rank(place)]; };
    // A few scattered cells need a stronger colour than a flood does.
    const bool sparse = std::ranges::count(shown.expanded, true) * 16 < std::ssize(shown.expanded);
    body +=
        "<g transform=\"translate(" + svg::number(margin + i % columns * across) + ' ' +
        svg::number(heading + margin + (i - i % columns) / static_cast<double>(columns) * down) +
        ")\">\n";
    body += R"(<text y="-26" font-size="15" font-weight="bold">)" + shown.title + "</text>\n";
    body += R"(<text y="-8" font-size="13">)" + shown.caption + "</text>\n";
    body += "<g transform=\"scale(" + svg::number(scale) + ")\">\n";
    body += svg::floor_plan(map, svg::cells(map, expanded, sparse ? "#1f78d1" : "#a3c9ee"));
    body += svg::route(shown.path, "#d9480f", mark / 2.5);
    body += svg::disc(start, "#2b8a3e", mark) + svg::disc(goal, "#d9480f", mark) + "</g></g>\n";
  }
  const int rows = (count + columns - 1) / columns;
  return svg::document(margin + columns * across, margin + rows * down, body);
}

}  // namespace grid_path
