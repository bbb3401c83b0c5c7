# What the R package adds to the time of the C++ API.
#
# Usage, from the root, with the package installed:
#   Rscript benchmarks/r_overhead.R build/core/libvarsieve.a

library(varsieve)

# Calls varsieve::select on R's own arrays, and times it from inside C++.
timer_source <- "
#include <chrono>
#include <varsieve/varsieve.hpp>
#define R_NO_REMAP
#include <Rinternals.h>

extern \"C\" SEXP time_select(SEXP x, SEXP y) {
  const auto view = [](SEXP a) { return std::span(REAL_RO(a), Rf_xlength(a)); };
  const auto start = std::chrono::steady_clock::now();
  varsieve::select(varsieve::Dataset::from_arrays(view(x), view(y)),
                   {.method = \"stepwise\", .seed = 1, .threads = 1});
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  return Rf_ScalarReal(elapsed.count());
}"

load_timer <- function(archive) {
  makevars <- c(
    "CXX_STD = CXX20",
    paste0("PKG_CPPFLAGS = -I", shQuote(normalizePath("core/include"))),
    paste("PKG_LIBS = -pthread", shQuote(normalizePath(archive, mustWork = TRUE)))
  )
  old <- setwd(tempdir())
  on.exit(setwd(old))
  writeLines(makevars, "Makevars")
  writeLines(timer_source, "timer.cpp")
  stopifnot(tools::Rcmd(c("SHLIB", "timer.cpp"), stdout = FALSE) == 0)
  getNativeSymbolInfo("time_select", dyn.load(paste0("timer", .Platform$dynlib.ext)))
}

seconds <- function(code) {
  start <- unclass(Sys.time())
  force(code)
  unclass(Sys.time()) - start
}

# The two calls take turns, so that a busy machine slows them alike.
measure <- function(form, rows, columns, repeats, timer) {
  set.seed(1)
  x <- matrix(rnorm(rows * columns), rows)
  y <- x[, 1] + x[, 2] + x[, 3] + rnorm(rows)
  first <- if (form == "matrix") x else y ~ .
  second <- if (form == "matrix") y else data.frame(x, y)
  times <- replicate(repeats, c(
    .Call(timer, x, y),
    seconds(vs_select(first, second, method = "stepwise", seed = 1, threads = 1))
  ))
  us <- round(1e6 * apply(times, 1, median))
  data.frame(
    form, rows, columns,
    cpp_us = us[1], r_us = us[2], added_us = us[2] - us[1], ratio = round(us[2] / us[1], 2)
  )
}

timer <- load_timer(commandArgs(trailingOnly = TRUE)[1])
results <- Map(
  measure,
  form = rep(c("matrix", "formula"), each = 3),
  rows = c(100, 500000, 200), columns = c(8, 40, 20000), repeats = c(3000, 21, 21), list(timer)
)
cat("| Data | Rows | Columns | C++, µs | R, µs | Added, µs | Ratio |\n", strrep("|---", 7), "|\n",
  sep = ""
)
for (result in results) {
  cat("|", paste(format(result, big.mark = ",", scientific = FALSE), collapse = " | "), "|\n")
}
