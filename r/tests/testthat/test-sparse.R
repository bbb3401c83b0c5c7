set.seed(1)
dense <- matrix(rpois(50 * 8, 0.4), 50, dimnames = list(paste0("r", 1:50), letters[1:8]))
sparse <- Matrix::Matrix(dense, sparse = TRUE)
y <- 3 * dense[, "a"] - 2 * dense[, "d"] + rnorm(50)

expect_same_path <- function(x, y, ...) {
  testthat::expect_equal(
    as.matrix(coef(vs_path(x, y, ...))), as.matrix(coef(vs_path(as.matrix(x), y, ...))),
    tolerance = 1e-6
  )
}

test_that("every class of Matrix gives what its dense form gives", {
  for (class in c("CsparseMatrix", "RsparseMatrix", "TsparseMatrix", "nMatrix", "denseMatrix")) {
    expect_same_path(methods::as(sparse, class), y)
  }
  expect_same_path(sparse > 0, y)
  expect_same_path(Matrix::crossprod(sparse), y[1:8])
  expect_same_path(Matrix::Diagonal(8), y[1:8], grid_ratio = 0.5)
  repeated <- Matrix::sparseMatrix(c(4, 1, 1, 2), c(1, 1, 1, 2), x = 1:4, repr = "T")
  expect_same_path(repeated, y[1:4])
})

test_that("weights and missing responses drop the same rows", {
  for (method in c("lasso", "lar", "mcp", "dantzig")) {
    expect_same_path(sparse, replace(y, 3, NA), weights = rep(0:4, 10), method = method)
  }
})

test_that("a selection from a sparse matrix has all its methods", {
  choose <- function(x, y) vs_select(x, y, method = "lasso", criterion = "cv", seed = 1)
  fit <- choose(sparse, Matrix::Matrix(y))
  truth <- choose(dense, y)
  expect_equal(residuals(fit), residuals(truth), tolerance = 1e-6)
  expect_equal(predict(fit, sparse[1:5, 8:1]), predict(fit, dense[1:5, ]))
  expect_equal(coef(vs_lm(fit)), coef(vs_lm(truth)))
})

test_that("a table too large to be dense has a path, but no subset search", {
  wide <- Matrix::rsparsematrix(2e4, 2e5, nnz = 1e6)
  fullest <- which.max(diff(wide@p))
  response <- wide[, fullest] + rnorm(2e4, sd = 0.001)
  expect_identical(vs_path(wide, response, max_size = 1)$events$term, paste0("x", fullest))
  expect_refusal(vs_select(wide, response, method = "exact"), "dense")
})

test_that("a formula refuses a sparse matrix", {
  expect_refusal(vs_path(a ~ ., sparse), "Give the data as x and y")
})
