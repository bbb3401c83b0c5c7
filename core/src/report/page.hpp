#pragma once

#include "report/document.hpp"
#include "report/pictures/picture.hpp"
#include "varsieve/api.hpp"

namespace varsieve {

/// A fragment, for a notebook. Each picture goes where the document has a place for it.
std::string render_html(const Document& document, Pictures pictures);

/// A whole page that needs no other file. It runs no script, and its policy forbids any request.
std::string render_page(const Document& document, Pictures pictures, const std::string& methods,
                        const Provenance& provenance);

}  // namespace varsieve
