in_chunks <- function(formula, data, rows, ...) {
  so_far <- NULL
  for (chunk in split(data, (seq_len(nrow(data)) - 1L) %/% rows)) {
    so_far <- vs_accumulate(formula, chunk, ..., into = so_far)
  }
  so_far
}

test_that("chunks give the answer of the table, and of lm", {
  formula <- Sepal.Length ~ log(Petal.Length) + Sepal.Width * Species
  summary <- in_chunks(formula, iris, 40L, seed = 3L)
  expect_output(print(summary), "150 rows")
  fit <- vs_select(summary)
  expect_equal(coef(fit), coef(vs_select(formula, iris)))
  expect_equal(unname(predict(fit, iris)), unname(fitted(lm(formula(fit), iris))))
  expect_equal(
    vs_select(summary, method = "lasso", criterion = "cv")$cv,
    vs_select(formula, iris, method = "lasso", criterion = "cv", seed = 3L)$cv,
    tolerance = 1e-6
  )
  expect_equal(vs_path(summary)$rss, vs_path(formula, iris)$rss)
})

test_that("summaries merge, and keep in a file", {
  parts <- lapply(split(mtcars, mtcars$cyl), function(rows) vs_accumulate(rows, "mpg"))
  file <- tempfile()
  on.exit(unlink(file))
  vs_save(parts[[1L]], file)
  whole <- vs_merge(vs_load(file), parts[[3L]], parts[[2L]])
  expect_equal(coef(vs_select(whole)), coef(vs_select(mtcars, "mpg")))
})

test_that("what needs the rows says so", {
  summary <- vs_accumulate(mpg ~ ., mtcars)
  expect_error(residuals(vs_select(summary)), "holds no rows")
  expect_error(vs_infer(summary), "needs the rows")
  expect_error(vs_select(vs_accumulate(am ~ ., mtcars)), "logistic")
  expect_error(vs_accumulate(mpg ~ scale(wt), mtcars), "chunk to chunk")
})

test_that("a future plan changes no number", {
  skip_if_not_installed("future")
  skip_if_not(future::supportsMulticore())
  run <- function() {
    set.seed(1L)
    list(
      as.list(vs_simulate(factors = 6, method = "stepwise", replicates = 15)),
      as.list(vs_assess(Sepal.Length ~ ., iris, method = c("lasso", "exact"), repeats = 2)),
      stats::runif(1L)
    )
  }
  alone <- run()
  earlier <- future::plan(future::multicore, workers = 2L)
  on.exit(future::plan(earlier))
  expect_true(has_parallel_plan())
  expect_identical(run(), alone)
})

test_that("a term that depends on the other rows of its chunk is refused", {
  expect_refusal(vs_accumulate(mpg ~ I(wt - mean(wt)), mtcars), "chunk to chunk")
  expect_refusal(vs_accumulate(mpg ~ cut(wt, 3), mtcars), "chunk to chunk")
  expect_identical(vs_accumulate(mpg ~ cut(wt, 1:6) + factor(cyl), mtcars)$rows_used, 32L)
})
