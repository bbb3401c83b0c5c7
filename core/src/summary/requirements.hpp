#pragma once

#include "summary/contents.hpp"

/// What a summary can and cannot be asked.
namespace varsieve::pooling {

/// `given`, with the options that the summary was made with. Throws if they are at odds.
Options with_recipe(const Contents& contents, Options given, OptionStyle style);

/// See `Summary::check_serves`.
void check_serves(const Contents& contents, const Options& options, const Job& job);

/// The part of that which needs no rows.
void check_options(const Options& options, const Job& job);

[[noreturn]] void refuse_logistic(const std::string& response, const Job& job);

}  // namespace varsieve::pooling
