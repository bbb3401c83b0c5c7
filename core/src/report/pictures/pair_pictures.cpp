#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "report/pictures/pictures.hpp"

namespace varsieve {

Picture draw_pairs(Picture picture, const std::vector<std::string>& names,
                   const std::function<double(int, int)>& of_pair, double largest) {
  constexpr int most_cells = 72;
  constexpr int most_named = 28;
  constexpr int shades = 4;
  const int count = static_cast<int>(names.size());
  const int block = (count + most_cells - 1) / most_cells;
  const int size = (count + block - 1) / block;
  std::vector<std::vector<double>> cells(size, std::vector<double>(size));
  for (int i = 0; i < count; ++i) {
    for (int j = 0; j < i; ++j) {
      double& cell = cells[i / block][j / block];
      cells[j / block][i / block] = cell = std::max(
          cell, of_pair(i, j), [](double a, double b) { return std::abs(a) < std::abs(b); });
      largest = std::max(largest, std::abs(cell));
    }
  }
  // Hue alone would not tell the signs apart in print, so negative cells are also smaller.
  std::vector<Picture::Mark> marks;
  for (int m = 0; m < 2 * shades; ++m) {
    const double strength = (m % shades + 1.0) / shades;
    marks.push_back({Picture::Kind::box, m < shades ? colours::blue : colours::red, strength,
                     concat("to ", significant((m < shades ? largest : -largest) * strength, 2))});
  }
  for (int cell = 0; cell < size * size; ++cell) {
    const int row = cell / size * block;
    const int column = cell % size * block;
    const double value = cells[cell / size][cell % size];
    if (std::abs(value) < 1e-9) continue;
    const int shade =
        std::clamp(static_cast<int>(std::ceil(std::abs(value) / largest * shades - 1e-9)), 1,
                   shades) -
        1;
    const double inset = (value < 0 ? 0.2 : 0.04) * block;
    marks[shade + (value < 0 ? shades : 0)].add(column - 0.5 + inset, row - 0.5 + inset,
                                                column + block - 0.5 - inset,
                                                row + block - 0.5 - inset);
  }
  for (Picture::Mark& mark : marks) picture.add(std::move(mark));
  if (picture.marks.empty()) picture.caption += " All are zero.";
  if (block > 1)
    picture.caption += concat(" A cell shows the strongest of ", block, " by ", block, " pairs.");
  picture.y = name_axis(names);
  const int stride = (count + most_named - 1) / most_named;
  for (int i = 0; i * stride < count; ++i) {
    picture.y.ticks[i] = i * stride;
    picture.y.labels[i] = picture.y.labels[std::size_t{1} * i * stride];
  }
  picture.y.ticks.resize((count + stride - 1) / stride);
  picture.y.labels.resize(picture.y.ticks.size());
  picture.y.from = size * block - 0.5;
  picture.x = {"In the same order, from the left", -0.5, picture.y.from};
  picture.lines = std::clamp(count + 2, 10, most_named);
  picture.marks.insert(
      picture.marks.begin(),
      {Picture::Kind::segment, {}, 0.25, {}, {-0.5}, {-0.5}, {picture.x.to}, {picture.x.to}});
  return picture;
}

Picture draw_precision(const std::vector<std::string>& names, const Value& rows) {
  std::vector<double> cells;
  for (const Value& row : rows.items()) std::ranges::copy(row.numbers(), std::back_inserter(cells));
  const auto at = [&](std::size_t i, std::size_t j) { return cells.at(i * names.size() + j); };
  return draw_pairs(
      {"precision", "The precision matrix",
       "As partial correlations: each is between two variables, given all others. Negative cells "
       "are smaller."},
      names, [&](int i, int j) { return -at(i, j) / std::sqrt(at(i, i)) / std::sqrt(at(j, j)); });
}

Pictures picture_graph(const Value& result) {
  return {draw_precision(result["variables"].texts(), result["precision"])};
}

}  // namespace varsieve
