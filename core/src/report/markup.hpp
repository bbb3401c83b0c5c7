#pragma once

#include <string>
#include <string_view>

#include "report/pictures/picture.hpp"

namespace varsieve {

/// The only way that text reaches a page: as the content of an element, never in an attribute.
std::string element(std::string_view tag, std::string_view text, std::string_view attributes = {});

/// A figure whose plotting area stretches with the page while its text keeps its size.
std::string render_figure(const Picture& picture);

}  // namespace varsieve
