#pragma once

#include <string>
#include <variant>
#include <vector>

#include "varsieve/context.hpp"

namespace varsieve {

/// A summary as structure and plain text. It holds no markup, so a renderer escapes everything.
struct Document {
  struct Heading {
    std::string text;
  };
  struct Paragraph {
    std::string text;
  };
  struct Bullets {
    std::vector<std::string> items;
  };
  struct Grid {
    struct Column {
      std::string title;
      bool numeric = false;
    };
    std::vector<Column> columns;
    std::vector<std::vector<std::string>> rows = {};
  };

  /// Where a page shows the pictures with these names or, with none, all that are left.
  struct Place {
    std::vector<std::string> pictures = {};
  };

  std::vector<std::variant<Heading, Paragraph, Bullets, Grid, Place>> blocks;

  void add(auto block) { blocks.emplace_back(std::move(block)); }
};

/// Wrapped to 80 columns, with control codes escaped.
std::string render_text(const Document& document, const Unicode& unicode);

}  // namespace varsieve
