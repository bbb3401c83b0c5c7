# Usage: Rscript path_peers.R JOB ARRAY ROWS GRID ANSWER
#
# Times one R package along a path, at its default tolerance. The files and the output are those of
# path_peers.py.

arguments <- commandArgs(trailingOnly = TRUE)

read_doubles <- function(file) readBin(file, "double", file.size(file) / 8)

fit_picasso <- function(x, y, grid, ...) {
  # Its own scaling divides by n - 1, which would change the problem.
  fit <- picasso::picasso(x, y, lambda = grid, standardize = FALSE, ...)
  list(grid = fit$lambda, coefficients = fit$beta)
}

fit_glmnet <- function(x, y, grid, ...) {
  fit <- glmnet::glmnet(x, y, lambda = grid, ...)
  list(grid = fit$lambda, coefficients = fit$beta)
}

jobs <- list(
  glmnet_lasso = fit_glmnet,
  glmnet_logistic = function(...) fit_glmnet(..., family = "binomial"),
  glmnet_cv = function(x, y, grid) {
    fit <- glmnet::cv.glmnet(x, y, lambda = grid, nfolds = 10)
    list(grid = fit$lambda.min, coefficients = fit$glmnet.fit$beta[, fit$index[1]])
  },
  picasso_lasso = fit_picasso,
  picasso_scad = function(...) fit_picasso(..., method = "scad", gamma = 3.7),
  ncvreg_scad = function(x, y, grid) {
    fit <- ncvreg::ncvreg(x, y, penalty = "SCAD", lambda = grid)
    list(grid = fit$lambda, coefficients = fit$beta[-1, ])
  },
  primal_dantzig = function(x, y, grid) {
    fit <- PRIMAL::Dantzig_solver(x, y, max_it = 1000, lambda_threshold = 1e-9 * max(grid))
    list(grid = fit$lambda, coefficients = fit$beta)
  }
)

cpu_of <- function(times) times[["user.self"]] + times[["sys.self"]]

job <- jobs[[arguments[1]]]
cells <- matrix(read_doubles(arguments[2]), as.integer(arguments[3]))
x <- cells[, -ncol(cells)]
y <- cells[, ncol(cells)]
grid <- read_doubles(arguments[4])

set.seed(1)
# Loads the package, and the methods of Matrix.
invisible(job(x[1:50, 1:10], y[1:50], grid))
cat(cpu_of(proc.time()), "\n")
flush(stdout())

seconds <- numeric()
while (length(seconds) < 5 && sum(seconds) < 2) {
  seconds <- c(seconds, cpu_of(system.time(path <- job(x, y, grid))))
}
writeBin(c(min(seconds), length(path$grid), path$grid, as.matrix(path$coefficients)), arguments[5])
