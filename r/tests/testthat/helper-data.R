# `noise` has no effect, and `size` has one through its logarithm and its product with `soil`.
make_plots <- function(n = 90) {
  set.seed(1)
  plots <- data.frame(
    size = exp(rnorm(n)), rain = rnorm(n, 10), noise = rnorm(n), fenced = runif(n) > 0.5,
    soil = factor(sample(c("clay", "loam", "sand"), n, TRUE), c("sand", "clay", "loam"))
  )
  plots$yield <- 30 + 2 * log(plots$size) + plots$rain + 2 * plots$fenced +
    (plots$soil == "loam") * (3 + plots$size) + rnorm(n, sd = 0.5)
  plots
}

# A selection with no choice, to compare with lm().
fit_all <- function(formula, data, ...) {
  size <- length(labels(terms(formula, data = data)))
  vs_select(formula, data, min_size = size, ...)
}

expect_refusal <- function(code, message) {
  testthat::expect_error({{ code }}, message, fixed = TRUE, class = "varsieve_input_error")
}

# A file of the repository. The tests run inside it, or VARSIEVE_CHECKOUT says where it is.
checkout_file <- function(...) {
  path <- file.path(Sys.getenv("VARSIEVE_CHECKOUT", "../../.."), ...)
  testthat::skip_if_not(file.exists(path), "The repository is out of reach.")
  normalizePath(path)
}

# Runs the program that VARSIEVE_CLI names on `data`, and parses its JSON.
run_cli <- function(before, data, after = character()) {
  program <- Sys.getenv("VARSIEVE_CLI")
  testthat::skip_if(program == "", "VARSIEVE_CLI is not set.")
  csv <- tempfile(fileext = ".csv")
  utils::write.csv(data, csv, row.names = FALSE)
  printed <- system2(program, shQuote(c(before, csv, after, "--json")), stdout = TRUE)
  jsonlite::fromJSON(paste(printed, collapse = "\n"))
}
