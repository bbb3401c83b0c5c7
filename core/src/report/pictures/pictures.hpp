#pragma once

#include <functional>

#include "report/pictures/picture.hpp"

/// The pictures of each kind of result, from its fields, the most telling first. One that would
/// show nothing is left out.
namespace varsieve {

Pictures picture_selection(const Value& result);
Pictures picture_optimum(const Value& result);
Pictures picture_path(const Value& result);
Pictures picture_prediction(const Value& result);
Pictures picture_inference(const Value& result);
Pictures picture_assessment(const Value& result);
Pictures picture_focus(const Value& result);
Pictures picture_report(const Value& result);
Pictures picture_design(const Value& result);
Pictures picture_screening(const Value& result);
Pictures picture_study(const Value& result);
Pictures picture_graph(const Value& result);

/// One field of each record.
std::vector<double> numbers_in(const List& records, std::string_view field);

/// Of a precision matrix, given row after row.
Picture draw_precision(const std::vector<std::string>& names, const Value& rows);
/// Shades each pair of `names` by a number from -1 to 1, with the diagonal left blank. The deepest
/// shade is for `largest`, or for the largest that there is.
Picture draw_pairs(Picture picture, const std::vector<std::string>& names,
                   const std::function<double(int, int)>& of_pair, double largest = 0);

}  // namespace varsieve
