# Usage: Rscript peers.R JOB FILE ROWS
#
# Times one R package. Prints the least CPU seconds of a few runs, then the RSS of the model found,
# or of each size from 1. FILE holds doubles, column after column with the response last, or is CSV.

arguments <- commandArgs(trailingOnly = TRUE)

read_array <- function() {
  rows <- as.integer(arguments[3])
  cells <- matrix(readBin(arguments[2], "double", file.size(arguments[2]) / 8), rows)
  colnames(cells) <- paste0("x", seq_len(ncol(cells)))
  list(x = cells[, -ncol(cells)], y = cells[, ncol(cells)])
}

# The searches themselves, without the formula that the usual entry points build.
best_bic <- function(data) {
  best <- lmSubsets::lmSelect_fit(cbind(1, data$x), data$y, penalty = "BIC", include = 1)$submodel
  rows <- length(data$y)
  rows / (2 * pi) * exp((best$IC - (best$SIZE + 1) * log(rows)) / rows - 1)
}

every_size <- function(data) {
  lmSubsets::lmSubsets_fit(cbind(1, data$x), data$y, include = 1)$submodel$RSS[-1]
}

jobs <- list(
  best_bic = best_bic,
  every_size = every_size,
  forward = function(data) {
    fit <- leaps::regsubsets(data$x, data$y, nvmax = 50, method = "forward", really.big = TRUE)
    fit$ress[2:51]
  },
  # From size 2, since it gives up at size 1 for lack of diversity.
  genetic = function(data) {
    set.seed(1)
    matrices <- subselect::lmHmat(data$x, data$y)
    fit <- subselect::genetic(matrices$mat, 2, 20, H = matrices$H, r = 1, criterion = "ccr12")
    (1 - unname(fit$bestvalues)) * sum((data$y - mean(data$y))^2)
  },
  glm_sample = function(data) {
    set.seed(1)
    fit_one <- function() {
      x <- cbind(1, data$x[, stats::runif(ncol(data$x)) < 0.5])
      stats::glm.fit(x, data$y, family = stats::binomial())$deviance
    }
    min(replicate(300, fit_one()))
  },
  csv = function(data) {
    table <- data.table::fread(arguments[2], nThread = 1)
    best_bic(list(x = as.matrix(table[, -"y"]), y = table$y))
  }
)

data <- if (arguments[1] != "csv") read_array()
seconds <- numeric()
while (length(seconds) < 3 && sum(seconds) < 4) {
  # leaps reports each column past the rank of wide data.
  spent <- system.time(utils::capture.output(rss <- suppressWarnings(jobs[[arguments[1]]](data))))
  seconds <- c(seconds, spent[["user.self"]] + spent[["sys.self"]])
}
cat(format(c(min(seconds), rss), digits = 15), "\n")
