#pragma once

#include <span>
#include <string>
#include <vector>

#include "varsieve/value.hpp"

namespace varsieve {

/// A chart as plain marks on two linear axes. Everything is decided here, down to the ticks and the
/// places of labels, so that SVG, matplotlib and R have only to draw it.
struct Picture {
  struct Axis {
    std::string title;
    /// The left or bottom end, and then the other. Either may be the larger.
    double from = 0;
    double to = 1;
    std::vector<double> ticks = {};
    std::vector<std::string> labels = {};

    double span() const { return to - from; }
    bool holds(double value) const { return (value - from) * (value - to) <= 0; }
  };

  /// Four shapes of point; a line through the points; a solid or dashed segment, or a box, from
  /// each point to its end; and text that starts at each point.
  enum class Kind { dot, ring, square, frame, line, segment, dashes, box, text_after };

  struct Mark {
    Kind kind = Kind::dot;
    /// As #rrggbb, or empty for the colour of text.
    std::string colour = {};
    double opacity = 1;
    /// Its entry in the key, if it has one.
    std::string key = {};
    std::vector<double> x = {};
    std::vector<double> y = {};
    std::vector<double> x_end = {};
    std::vector<double> y_end = {};
    std::vector<std::string> texts = {};

    void add(double at_x, double at_y);
    void add(double at_x, double at_y, double end_x, double end_y);
    void add(double at_x, double at_y, std::string text);
  };

  /// By which users ask for it.
  std::string name;
  std::string title;
  std::string caption = {};
  Axis x = {};
  Axis y = {};
  /// Later ones lie on top.
  std::vector<Mark> marks = {};
  /// The height of the plotting area, in lines of text.
  int lines = 14;

  /// Leaves out a mark that has no points.
  void add(Mark mark);
  /// A faint line across the picture.
  void add_level(double at_y);
  void add_upright(double at_x);
  /// Labels in the right margin, moved apart where they would overlap, each with a line to its
  /// point.
  void add_end_labels(std::span<const Mark> labels);

  /// The room that text takes on each side, in characters.
  int left_margin() const;
  int right_margin() const;
  Value to_value() const;
};

using Pictures = std::vector<Picture>;

/// Okabe and Ito's colours, which readers with any colour vision can tell apart. They show on white
/// and on black. No picture relies on colour alone.
namespace colours {
inline constexpr const char* blue = "#0072b2";
inline constexpr const char* red = "#d55e00";
const char* series(std::size_t index);
}  // namespace colours

/// Users' names, cut where they are too long for labels, and first of what those all share.
std::vector<std::string> short_labels(std::span<const std::string> names);

/// Each of these covers the finite `values`, with a little room.
Picture::Axis number_axis(std::string title, std::span<const double> values);
Picture::Axis count_axis(std::string title, std::span<const double> values);
/// `logs` are to base 10, and so are positions on the axis.
Picture::Axis log_axis(std::string title, std::span<const double> logs);
Picture::Axis share_axis(std::string title);
/// Positions 0, 1, ... from the top down.
Picture::Axis name_axis(std::span<const std::string> names);

}  // namespace varsieve
