plots <- make_plots()
plots$rain[3] <- NA
plots$region <- rep(c("north", "North", "south"), 30)
plots$day <- .POSIXct(1e9 + 1e5 * plots$noise, "UTC")

expect_same_model <- function(fit) {
  model <- vs_lm(fit)
  testthat::expect_equal(unname(coef(model)), unname(coef(fit)))
  testthat::expect_equal(fitted(model), fitted(fit))
  testthat::expect_equal(deviance(model), fit$rss)
  testthat::expect_identical(nobs(model), nobs(fit))
  testthat::expect_equal(
    predict(model, plots[4:9, ]), suppressWarnings(predict(fit, plots[4:9, ], type = "link"))
  )
}

test_that("with main effects only, it is the lm that a user would fit", {
  formula <- yield ~ log(size) + rain + soil
  truth <- lm(formula, plots, weights = size)
  model <- vs_lm(fit_all(formula, plots, weights = size))
  expect_equal(coef(summary(model)), coef(summary(truth)))
  expect_equal(anova(model), anova(truth))
  expect_equal(cooks.distance(model), cooks.distance(truth))
})

test_that("products keep the core's coding, with or without main effects", {
  expect_same_model(fit_all(yield ~ size * soil, plots))
  expect_same_model(fit_all(yield ~ scale(size):soil + rain:fenced, plots, weights = size))
  expect_same_model(fit_all(yield ~ soil:region + day, plots, na.action = na.exclude))
  expect_same_model(vs_select(yield ~ rain, plots, keep = "rain^2", subset = size > 0.5))
})

test_that("options that recode columns carry over", {
  fit <- vs_select(plots, "yield", log = c("yield", "size"), categorical = "fenced", ignore = "day")
  expect_same_model(fit)
  expect_equal(predict(fit), exp(fitted(fit)))
  expect_equal(coef(vs_lm(fit)), coef(lm(formula(fit), transform(plots, fenced = factor(+fenced)))))
})

test_that("it predicts nothing for an unseen level", {
  model <- vs_lm(fit_all(yield ~ soil, plots))
  expect_identical(unname(predict(model, data.frame(soil = "peat"))), NA_real_)
})
