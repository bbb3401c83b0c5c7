test_that("the graphical lasso meets its optimality conditions", {
  correlation <- cor(mtcars)
  graph <- vs_graphical_lasso(correlation, 0.3)
  expect_identical(dimnames(graph$precision), dimnames(correlation))
  slope <- solve(graph$precision) - correlation
  edges <- graph$precision != 0 & row(slope) != col(slope)
  expect_equal(slope[edges], 0.3 * sign(graph$precision[edges]), tolerance = 1e-6)
  expect_lt(max(abs(slope)), 0.3 + 1e-6)
  expect_equal(graph$edges, sum(edges) / 2)
  expect_output(print(graph), "Graphical lasso of 11 variables")
  expect_lt(vs_graphical_lasso(correlation, 0.3, start = graph)$sweeps, graph$sweeps / 3)
})

test_that("a path from rows of data holds each estimate", {
  skip_if_not_installed("Matrix")
  graph <- vs_graphical_lasso(mtcars, c(0.2, 0.6), matrix = "correlation")
  expect_identical(graph$path$penalty, c(0.6, 0.2))
  alone <- vs_graphical_lasso(cor(mtcars), 0.6)$precision
  expect_equal(as.vector(graph$precisions[[1]]), as.vector(alone), tolerance = 1e-6)
})

test_that("a diagonal matrix is inverted, and what is no covariance matrix refused", {
  expect_identical(vs_graphical_lasso(diag(c(4, 1)), 0.1)$precision, diag(c(0.25, 1)))
  expect_identical(vs_graphical_lasso(matrix(4), 0.1)$precision, matrix(0.25))
  expect_error(
    vs_graphical_lasso(matrix(c(1, 0.5, 0, 1), 2), 0.1), "not symmetric",
    class = "varsieve_input_error"
  )
})
