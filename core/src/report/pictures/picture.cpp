#include "report/pictures/picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/constants.hpp"
#include "base/text.hpp"

namespace varsieve {
namespace {

constexpr int longest_label = 20;

bool starts_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

/// A character from U+3000 on is taken to be as wide as two.
int width_from(char byte) {
  return !starts_character(byte) ? 0 : static_cast<unsigned char>(byte) >= 0xE3U ? 2 : 1;
}

int widest_label(std::span<const std::string> labels) {
  int widest = 0;
  for (const std::string& label : labels) {
    int width = 0;
    for (const char byte : label) width += width_from(byte);
    widest = std::max(widest, width);
  }
  return widest;
}

/// Names in one table are often alike but for a number in the middle.
void drop_shared_ends(const std::vector<std::string*>& labels) {
  constexpr std::ptrdiff_t context = 3;
  if (labels.size() < 2) return;
  const std::string first = *labels[0];
  std::ptrdiff_t head = std::ssize(first);
  std::ptrdiff_t tail = head;
  for (const std::string* label : labels)
    head = std::min(head, std::ranges::mismatch(first, *label).in1 - first.begin());
  for (const std::string* label : labels) {
    tail = std::min(
        {tail,
         std::mismatch(first.rbegin(), first.rend(), label->rbegin(), label->rend()).first -
             first.rbegin(),
         std::ssize(*label) - head});
  }
  for (head -= context; head > 0 && !starts_character(first[head]);) --head;
  for (tail -= context; tail > 0 && !starts_character(first.end()[-tail]);) --tail;
  for (std::string* label : labels) {
    if (tail > context) label->replace(label->size() - tail, tail, "..");
    if (head > context) label->replace(0, head, "..");
  }
}

std::string cut_in_middle(const std::string& whole) {
  if (widest_label({&whole, 1}) <= longest_label) return whole;
  std::size_t head = 0;
  std::size_t tail = whole.size();
  for (int width = 0; (width += width_from(whole[head])) <= longest_label / 2;) ++head;
  for (int width = 0; width < longest_label / 2 - 2;) width += width_from(whole[--tail]);
  return concat(whole.substr(0, head), "..", whole.substr(tail));
}

Picture::Axis covering(std::string title, std::span<const double> values, double least_room) {
  double least = infinity;
  double most = -infinity;
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    least = std::min(least, value);
    most = std::max(most, value);
  }
  if (least > most) least = most = 0;
  const double size = std::max(std::abs(least), std::abs(most));
  const double room = most - least > 1e-12 * size ? (most - least) / 25 : size > 0 ? size / 10 : 1;
  return {std::move(title), least - std::max(room, least_room), most + std::max(room, least_room)};
}

/// At 1, 2 or 5 times a power of ten apart. There are at most five, so that a phone has room.
void add_ticks(Picture::Axis& axis, double least_step) {
  const double power = std::pow(10, std::floor(std::log10(axis.span() / 5)));
  double step = 10 * power;
  for (const double factor : {5, 2, 1})
    step = axis.span() / (factor * power) < 5.5 ? factor * power : step;
  step = std::max(step, least_step);
  const double size = std::max(std::abs(axis.from), std::abs(axis.to));
  const int digits = std::clamp(static_cast<int>(std::log10(size / step)) + 2, 2, 15);
  const double first = std::ceil(axis.from / step);
  for (int i = 0; (first + i) * step <= axis.to; ++i) {
    const double tick = axis.ticks.emplace_back((first + i) * step + 0.0);
    axis.labels.push_back(step >= 1 && size < 1e7 ? fixed(tick, 0) : significant(tick, digits));
  }
}

}  // namespace

void Picture::Mark::add(double at_x, double at_y) {
  x.push_back(at_x);
  y.push_back(at_y);
}

void Picture::Mark::add(double at_x, double at_y, double end_x, double end_y) {
  add(at_x, at_y);
  x_end.push_back(end_x);
  y_end.push_back(end_y);
}

void Picture::Mark::add(double at_x, double at_y, std::string text) {
  add(at_x, at_y);
  texts.push_back(std::move(text));
}

void Picture::add(Mark mark) {
  if (!mark.x.empty()) marks.push_back(std::move(mark));
}

void Picture::add_level(double at_y) {
  marks.push_back({Kind::dashes, {}, 0.5, {}, {x.from}, {at_y}, {x.to}, {at_y}});
}

void Picture::add_upright(double at_x) {
  marks.push_back({Kind::dashes, {}, 0.5, {}, {at_x}, {y.from}, {at_x}, {y.to}});
}

void Picture::add_end_labels(std::span<const Mark> labels) {
  std::vector<Mark> sorted(labels.begin(), labels.end());
  std::vector<std::string> names;
  names.reserve(sorted.size());
  const auto height_of = [&](const Mark& label) { return (label.y[0] - y.from) / y.span(); };
  std::ranges::stable_sort(sorted, {}, height_of);
  for (const Mark& label : sorted) names.push_back(label.texts[0]);
  names = short_labels(names);
  const double gap = 0.85 / lines;
  std::vector<double> heights;
  heights.reserve(sorted.size());
  for (const Mark& label : sorted)
    heights.push_back(std::max(height_of(label), heights.empty() ? 0 : heights.back() + gap));
  double ceiling = 1;
  for (std::size_t i = sorted.size(); i-- > 0; ceiling -= gap) {
    ceiling = std::min(ceiling, heights[i]);
    const double at_y = y.from + ceiling * y.span();
    marks.push_back(
        {Kind::segment, sorted[i].colour, 0.45, {}, sorted[i].x, sorted[i].y, {x.to}, {at_y}});
    marks.push_back({Kind::text_after, {}, 1, {}, {x.to}, {at_y}, {}, {}, {names[i]}});
  }
}

int Picture::left_margin() const {
  return widest_label(y.labels);
}

int Picture::right_margin() const {
  int widest = 0;
  for (const Mark& mark : marks) {
    if (mark.kind == Kind::text_after && mark.x[0] == x.to)
      widest = std::max(widest, widest_label(mark.texts));
  }
  return widest;
}

Value Picture::to_value() const {
  constexpr std::array kinds{"dot",     "ring",   "square", "frame",     "line",
                             "segment", "dashes", "box",    "text_after"};
  const auto of_axis = [](const Axis& axis) {
    return Record{{"title", axis.title},
                  {"limits", std::vector{axis.from, axis.to}},
                  {"ticks", axis.ticks},
                  {"labels", axis.labels}};
  };
  List all;
  for (const Mark& mark : marks) {
    all.emplace_back(Record{{"kind", kinds[static_cast<int>(mark.kind)]},
                            {"colour", mark.colour},
                            {"opacity", mark.opacity},
                            {"key", mark.key},
                            {"x", mark.x},
                            {"y", mark.y},
                            {"x_end", mark.x_end},
                            {"y_end", mark.y_end},
                            {"texts", mark.texts}});
  }
  return Record{{"name", name},
                {"title", title},
                {"caption", caption},
                {"x", of_axis(x)},
                {"y", of_axis(y)},
                {"marks", std::move(all)},
                {"lines", lines},
                {"left_margin", left_margin()},
                {"right_margin", right_margin()}};
}

const char* colours::series(std::size_t index) {
  constexpr std::array all{blue, red, "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};
  return all[index % all.size()];
}

std::vector<std::string> short_labels(std::span<const std::string> names) {
  std::vector<std::string> labels(names.size());
  std::ranges::transform(names, labels.begin(), printable);
  std::vector<std::string*> long_ones;
  for (std::string& label : labels) {
    if (widest_label({&label, 1}) > longest_label) long_ones.push_back(&label);
  }
  drop_shared_ends(long_ones);
  for (std::string* label : long_ones) *label = cut_in_middle(*label);
  return labels;
}

Picture::Axis number_axis(std::string title, std::span<const double> values) {
  Picture::Axis axis = covering(std::move(title), values, 0);
  add_ticks(axis, 0);
  return axis;
}

Picture::Axis count_axis(std::string title, std::span<const double> values) {
  Picture::Axis axis = covering(std::move(title), values, 0.5);
  add_ticks(axis, 1);
  return axis;
}

Picture::Axis log_axis(std::string title, std::span<const double> logs) {
  Picture::Axis axis = covering(std::move(title), logs, 0);
  if (axis.span() > 1.2) {
    add_ticks(axis, 1);
    for (std::size_t i = 0; i < axis.ticks.size(); ++i)
      axis.labels[i] = significant(std::pow(10, axis.ticks[i]), 6);
    if (axis.ticks.size() > 1) return axis;
  }
  Picture::Axis plain{axis.title, std::pow(10, axis.from), std::pow(10, axis.to)};
  add_ticks(plain, 0);
  axis.labels = plain.labels;
  axis.ticks = plain.ticks;
  for (double& tick : axis.ticks) tick = std::log10(tick);
  return axis;
}

Picture::Axis share_axis(std::string title) {
  return {
      std::move(title), -0.02, 1.02, {0, 0.25, 0.5, 0.75, 1}, {"0%", "25%", "50%", "75%", "100%"}};
}

Picture::Axis name_axis(std::span<const std::string> names) {
  Picture::Axis axis{"", static_cast<double>(names.size()) - 0.5, -0.5};
  for (std::size_t i = 0; i < names.size(); ++i) axis.ticks.push_back(static_cast<double>(i));
  axis.labels = short_labels(names);
  return axis;
}

}  // namespace varsieve
