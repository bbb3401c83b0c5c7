estimate_of <- function(result, method, estimator, loss = "squared") {
  table <- result$estimates
  table$value[table$method == method & table$loss == loss & table$estimator == estimator]
}

test_that("cross-validation repeats step() inside each of the user's folds", {
  folds <- rep_len(1:4, nrow(mtcars))
  errors <- unlist(lapply(1:4, function(fold) {
    fit <- step(lm(log(mpg) ~ wt + hp + qsec + drat, mtcars[folds != fold, ]), trace = 0)
    log(mtcars$mpg[folds == fold]) - predict(fit, mtcars[folds == fold, ])
  }))
  formula <- log(mpg) ~ wt + hp + qsec + drat
  by_values <- vs_assess(
    formula, mtcars,
    method = "backward", criterion = "aic", fold_column = folds
  )
  expect_equal(estimate_of(by_values, "backward", "cv"), mean(errors^2))
  by_name <- vs_assess(
    formula, cbind(mtcars, part = folds),
    method = "backward", criterion = "aic", fold_column = "part"
  )
  expect_equal(by_name$estimates, by_values$estimates)
})

test_that("a test table gets the formula's transformations", {
  train <- mtcars[1:22, ]
  test <- mtcars[23:32, ]
  found <- vs_assess(log(mpg) ~ log(wt) + hp, train, test = test)
  predicted <- predict(vs_select(log(mpg) ~ log(wt) + hp, train), test)
  expect_equal(estimate_of(found, "auto", "holdout"), mean((log(test$mpg) - predicted)^2))
  plain <- function(rows) list(cbind(log(rows$wt), rows$hp), log(rows$mpg))
  by_arrays <- vs_assess(plain(train)[[1]], plain(train)[[2]], test = plain(test))
  expect_equal(by_arrays$estimates, found$estimates)
})

test_that("groups and strata come from outside the formula, and are no predictors", {
  found <- vs_assess(mpg ~ qsec + vs, mtcars, groups = "carb", strata = "cyl", folds = 3, seed = 1)
  expect_true(all(found$frequencies$term %in% c("qsec", "vs")))
  expect_error(vs_assess(mpg ~ wt, mtcars, groups = "gear"), "3 groups cannot make 10 folds")
})

test_that("the full model of a focus has the interval of lm()", {
  at <- list(wt = 3, am = 1, hp = 100)
  found <- vs_focus(mpg ~ log(wt) + am + hp, mtcars, at = at)
  full <- lm(mpg ~ log(wt) + am + hp, mtcars)
  expected <- predict(full, as.data.frame(at), interval = "confidence")
  expect_equal(unname(unlist(found$full[c("estimate", "lower", "upper")])), c(expected))
  expect_equal(vs_focus(mpg ~ log(wt) + am + hp, mtcars, rows = as.data.frame(at))$top, found$top)
})
