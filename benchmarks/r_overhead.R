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
  varsieve::select(varsieve::Dataset::from_arrays(view(x), view(y)), {.seed = 1, .threads = 1});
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

# The three calls take turns, so that a busy machine slows them alike.
measure <- function(rows, columns, repeats, timer) {
  set.seed(1)
  x <- matrix(rnorm(rows * columns), rows)
  y <- x[, 1] + x[, 2] + x[, 3] + rnorm(rows)
  frame <- data.frame(x, y)
  times <- replicate(repeats, c(
    cpp = .Call(timer, x, y),
    matrix = seconds(vs_select(x, y, seed = 1, threads = 1)),
    formula = seconds(vs_select(y ~ ., frame, seed = 1, threads = 1))
  ))
  medians <- 1e6 * apply(times, 1, median)
  data.frame(
    rows, columns,
    form = names(medians)[-1], cpp_us = round(medians[1]), r_us = round(medians[-1]),
    added_us = round(medians[-1] - medians[1]), ratio = round(medians[-1] / medians[1], 2),
    row.names = NULL
  )
}

timer <- load_timer(commandArgs(trailingOnly = TRUE)[1])
options(scipen = 9)
print(row.names = FALSE, rbind(
  measure(100, 8, 2000, timer),
  measure(500000, 40, 15, timer)
))
