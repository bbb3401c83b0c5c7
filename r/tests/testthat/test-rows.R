plots <- make_plots()[c("size", "rain", "soil", "yield")]
gappy <- plots
gappy$rain[c(2, 30)] <- NA
gappy$soil[5] <- NA
gappy$yield[90] <- NaN

test_that("weights and subset are evaluated in the data", {
  fit <- fit_all(yield ~ scale(rain) + soil, plots, weights = 1 / size, subset = rain > 9.5)
  truth <- lm(yield ~ scale(rain) + soil, plots, weights = 1 / size, subset = rain > 9.5)
  expect_equal(fitted(fit), fitted(truth))
  expect_equal(fit$rss, deviance(truth))
  expect_equal(predict(fit, plots), predict(truth, plots))
})

test_that("a subset may be numbers, names, or logicals with gaps", {
  for (rows in list(-(1:10), c(1:40, 1:5), as.character(20:60), gappy$rain > 9)) {
    expect_equal(
      residuals(fit_all(yield ~ ., plots, subset = rows)),
      residuals(lm(yield ~ ., plots, subset = rows))
    )
  }
})

test_that("the dot leaves out the column of weights", {
  truth <- deviance(lm(yield ~ rain + soil, plots, weights = size))
  expect_equal(vs_select(yield ~ ., plots, weights = size)$rss, truth)
  expect_equal(vs_select(yield ~ ., plots, weights = "size")$rss, truth)
  expect_equal(vs_select(plots, "yield", weights = "size")$rss, truth)
  expect_equal(vs_select(plots[2:3], plots$yield, weights = plots$size)$rss, truth)
  expect_equal(
    fit_all(yield ~ size + rain, plots, weights = size)$rss,
    deviance(lm(yield ~ size + rain, plots, weights = size))
  )
})

test_that("incomplete rows are reported, and omitted or padded as in lm", {
  for (action in list(na.omit, "na.exclude")) {
    fit <- fit_all(yield ~ ., gappy, na.action = action)
    truth <- lm(yield ~ ., gappy, na.action = action)
    expect_identical(fit$rows_left_out, c(2L, 5L, 30L, 90L))
    expect_true("missing_rows" %in% fit$notes$code)
    expect_equal(fitted(fit), fitted(truth))
    expect_equal(residuals(fit), residuals(truth))
    expect_equal(residuals(vs_lm(fit)), residuals(truth))
  }
})

test_that("any other na.action is applied to the data", {
  expect_error(vs_select(yield ~ ., gappy, na.action = na.fail), "missing values")
  fill <- function(frame) replace(frame, is.na(frame), 0)
  expect_equal(
    coef(fit_all(yield ~ rain, gappy, na.action = fill)),
    coef(lm(yield ~ rain, gappy, na.action = fill))
  )
})

test_that("fitted values line up with the rows of x", {
  weights <- replace(rep(1, 90), 7, 0)
  fit <- vs_select(gappy[1:3], gappy$yield, weights = weights)
  expect_identical(unname(which(is.na(fitted(fit)))), c(2L, 5L, 7L, 30L, 90L))
  expect_equal(sum(residuals(fit)^2, na.rm = TRUE), fit$rss)
})
