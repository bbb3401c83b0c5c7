#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "report/markup.hpp"

namespace varsieve {
namespace {

// In pixels, for text of 12.
constexpr int line_height = 17;
constexpr int character_width = 7;

/// Writes marks in percentages of the plotting area.
class Canvas {
 public:
  explicit Canvas(const Picture& picture) : picture_(picture) {}

  std::string draw(const Picture::Mark& mark) const {
    using enum Picture::Kind;
    const std::string colour = mark.colour.empty() ? "currentColor" : mark.colour;
    const bool filled = mark.kind == dot || mark.kind == square || mark.kind >= box;
    std::string out =
        concat("<g ", filled ? "fill" : R"(fill="none" stroke-width="1.5" stroke)", "=\"", colour,
               "\" ", filled ? "fill" : "stroke", "-opacity=\"", mark.opacity, "\"",
               mark.kind == dashes ? R"( stroke-dasharray="4 3">)" : ">");
    if (mark.kind == line) out += draw_line(mark);
    for (std::size_t i = 0; i < mark.x.size() && mark.kind != line; ++i) out += draw_one(mark, i);
    return out + "</g>";
  }

  std::string draw_axes() const {
    const Picture::Axis& x = picture_.x;
    const Picture::Axis& y = picture_.y;
    Picture::Mark grid{Picture::Kind::segment, {}, 0.08};
    std::string labels;
    for (std::size_t i = 0; i < x.ticks.size(); ++i) {
      grid.add(x.ticks[i], y.from, x.ticks[i], y.to);
      labels += element("text", x.labels[i],
                        at("x", "y", x.ticks[i], y.from) + R"( dy="16" text-anchor="middle")");
    }
    for (std::size_t i = 0; i < y.ticks.size(); ++i) {
      grid.add(x.from, y.ticks[i], x.to, y.ticks[i]);
      labels += element("text", y.labels[i],
                        at("x", "y", x.from, y.ticks[i]) + R"( dx="-6" dy="4" text-anchor="end")");
    }
    labels += element("text", x.title, R"( x="50%" y="100%" dy="33" text-anchor="middle")");
    labels += element("text", y.title, concat(R"( x=")", -left(), R"(" y="-9")"));
    return concat(draw(grid),
                  draw({Picture::Kind::segment, {}, 0.4, {}, {x.from}, {y.from}, {x.to}, {y.from}}),
                  R"(<g fill="currentColor">)", labels, "</g>");
  }

  int left() const { return character_width * picture_.left_margin() + 8; }

 private:
  double across(double x) const { return 100 * (x - picture_.x.from) / picture_.x.span(); }
  double down(double y) const { return 100 * (picture_.y.to - y) / picture_.y.span(); }
  static std::string share(std::string_view name, double value) {
    return concat(" ", name, "=\"", fixed(value, 2), "%\"");
  }
  std::string at(std::string_view x_name, std::string_view y_name, double x, double y) const {
    return share(x_name, across(x)) + share(y_name, down(y));
  }

  /// A path has no percentages, so it lies in a box of its own that is stretched to fit.
  std::string draw_line(const Picture::Mark& mark) const {
    std::string points;
    for (std::size_t i = 0; i < mark.x.size(); ++i)
      points += concat(fixed(across(mark.x[i]), 2), ",", fixed(down(mark.y[i]), 2), " ");
    return concat(R"(<svg viewBox="0 0 100 100" preserveAspectRatio="none" overflow="visible">)",
                  R"(<polyline vector-effect="non-scaling-stroke" points=")", points,
                  R"("/></svg>)");
  }

  std::string draw_one(const Picture::Mark& mark, std::size_t i) const {
    using enum Picture::Kind;
    const double x = mark.x[i];
    const double y = mark.y[i];
    switch (mark.kind) {
      case dot:
      case ring:
        return concat("<circle", at("cx", "cy", x, y), R"( r="3.5"/>)");
      case square:
      case frame:
        return concat("<rect", at("x", "y", x, y),
                      R"svg( width="8" height="8" transform="translate(-4 -4)"/>)svg");
      case box:
        return concat("<rect", share("x", std::min(across(x), across(mark.x_end[i]))),
                      share("y", std::min(down(y), down(mark.y_end[i]))),
                      share("width", std::abs(across(x) - across(mark.x_end[i]))),
                      share("height", std::abs(down(y) - down(mark.y_end[i]))), "/>");
      case text_after:
        return element("text", mark.texts[i], at("x", "y", x, y) + R"( dx="4" dy="4")");
      default:
        return concat("<line", at("x1", "y1", x, y), at("x2", "y2", mark.x_end[i], mark.y_end[i]),
                      "/>");
    }
  }

  const Picture& picture_;
};

std::string render_key(const Picture& picture) {
  const Picture swatch;
  std::string key;
  for (const Picture::Mark& mark : picture.marks) {
    if (mark.key.empty()) continue;
    const double rise = mark.kind == Picture::Kind::box ? 0.4 : 0;
    Picture::Mark sample{mark.kind, mark.colour, mark.opacity};
    sample.add(mark.x_end.empty() ? 0.5 : 0, 0.5 - rise, 1, 0.5 + rise);
    key += concat(
        R"(<span style="display:inline-block;margin-right:1em"><svg width="14" height="10" aria-hidden="true">)",
        Canvas(swatch).draw(sample), "</svg> ", element("span", mark.key), "</span>");
  }
  return key;
}

}  // namespace

std::string render_figure(const Picture& picture) {
  const Canvas canvas(picture);
  std::string marks = canvas.draw_axes();
  for (const Picture::Mark& mark : picture.marks) marks += canvas.draw(mark);
  return concat(
      R"(<figure style="margin:1.2em 0;max-width:44em"><figcaption>)",
      element("b", picture.title + "."), " ", element("span", picture.caption),
      R"(</figcaption><div style="font-size:12px;padding:)", picture.y.title.empty() ? 8 : 28,
      "px ", std::max(character_width * picture.right_margin() + 6, 18), "px 38px ", canvas.left(),
      R"(px"><svg role="img" style="display:block;overflow:visible;width:100%;height:)",
      line_height * picture.lines, R"(px">)", element("title", picture.title), marks,
      R"(</svg></div><div style="font-size:12px">)", render_key(picture), "</div></figure>");
}

}  // namespace varsieve
