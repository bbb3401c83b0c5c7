test_that("exact search agrees with brute force over lm", {
  candidates <- c("cyl", "disp", "hp", "wt", "qsec", "am")
  subsets <- unlist(lapply(1:6, combn, x = candidates, simplify = FALSE), recursive = FALSE)
  bic <- vapply(subsets, function(terms) {
    extractAIC(lm(reformulate(terms, "mpg"), mtcars), k = log(32))[2]
  }, 0)
  fit <- vs_select(reformulate(candidates, "mpg"), mtcars, criterion = "bic", top = 4)
  expect_true(fit$proved_best)
  expect_identical(fit$top$terms, subsets[order(bic)[1:4]])
  expect_equal(fit$top$criterion, sort(bic)[1:4])
})

test_that("backward search agrees with step", {
  truth <- step(lm(Fertility ~ ., swiss), direction = "backward", trace = 0)
  fit <- vs_select(Fertility ~ ., swiss, method = "backward", criterion = "aic")
  expect_equal(coef(fit), coef(truth))
  expect_equal(fitted(fit), fitted(truth))
  expect_equal(residuals(fit), residuals(truth))
  expect_equal(predict(fit), predict(truth))
  expect_equal(formula(fit), formula(truth), ignore_formula_env = TRUE)
  expect_identical(nobs(fit), nobs(truth))
  expect_equal(tidy(fit), data.frame(term = names(coef(truth)), estimate = unname(coef(truth))))
  expect_equal(glance(fit)$r.squared, summary(truth)$r.squared)
  expect_equal(glance(fit)$criterion.value, extractAIC(truth)[2])
})

test_that("every way of giving the data gives one result", {
  truth <- coef(vs_select(mpg ~ ., mtcars))
  expect_equal(coef(vs_select(mpg ~ ., as.matrix(mtcars))), truth)
  expect_equal(coef(vs_select(as.matrix(mtcars[-1]), mtcars$mpg)), truth)
  expect_equal(coef(vs_select(mtcars[-1], mtcars["mpg"])), truth)
  expect_equal(coef(vs_select(mtcars, y = "mpg")), truth)
  expect_equal(coef(with(mtcars, vs_select(mpg ~ hp + wt + qsec + am))), truth)
})

test_that("columns without names are numbered, and a column may be named y", {
  x <- cbind(mtcars$wt, y = mtcars$hp, mtcars$qsec)
  expect_identical(vs_select(x, mtcars$mpg, min_size = 3)$selected, c("x1", "y", "x3"))
  fit <- vs_select(unname(x), mtcars$mpg, min_size = 3)
  expect_equal(predict(fit, unname(x)), unname(fitted(lm(mtcars$mpg ~ x))))
})

test_that("a model may have no terms", {
  fit <- vs_select(mpg ~ ., mtcars, max_size = 0)
  truth <- lm(mpg ~ 1, mtcars)
  expect_equal(formula(fit), mpg ~ 1, ignore_formula_env = TRUE)
  expect_equal(predict(fit, mtcars), fitted(truth))
  expect_equal(coef(vs_lm(fit)), coef(truth))
  expect_output(print(fit), "mpg")
})

test_that("results are plain lists with data frames, which print and survive saveRDS", {
  fit <- vs_select(mpg ~ . + scale(hp^2), mtcars, method = "forward", all_sizes = TRUE)
  expect_identical(names(attributes(as.list(fit))), "names")
  expect_identical(fit$rows_left_out, integer())
  expect_named(fit$by_size, c("size", "terms", "rss", "criterion"))
  expect_identical(fit$steps$term[1], "wt")
  expect_identical(capture.output(fit), format(fit))
  expect_identical(capture.output(summary(fit)), format(fit))
  file <- tempfile()
  saveRDS(fit, file)
  expect_identical(format(readRDS(file)), format(fit))
  expect_identical(predict(readRDS(file), mtcars), predict(fit, mtcars))
})

test_that("an unset seed comes from R's generator, and a given one leaves it alone", {
  next_draw <- function(code) {
    set.seed(1)
    force(code)
    runif(1)
  }
  expect_identical(
    next_draw(vs_select(mpg ~ ., mtcars)), next_draw(sample.int(.Machine$integer.max, 1))
  )
  expect_identical(next_draw(vs_select(mpg ~ ., mtcars, seed = 7)), next_draw(NULL))
})

test_that("bad options are refused by name", {
  expect_refusal(vs_select(mpg ~ ., mtcars, max_siz = 2), "max_size")
  expect_refusal(vs_select(mpg ~ ., mtcars, method = "exakt"), "exact")
  expect_refusal(vs_select(mpg ~ ., mtcars, max_size = NA), "max_size")
  expect_refusal(vs_select(mpg ~ ., mtcars, max_size = 1.5), "whole number")
  expect_refusal(vs_select(mpg ~ ., mtcars, keep = sum), "keep")
  expect_refusal(vs_select(mpg ~ ., mtcars, 3), "must be named")
  expect_refusal(vs_select(mtcars, mpg ~ .), "formula first")
  expect_refusal(vs_select(data = mtcars, formula = mpg ~ .), "formula first")
  expect_length(vs_select(mpg ~ ., mtcars, max_size = c(k = 1))$selected, 1)
})

test_that("R's generics give the answer of lm, or say where to go", {
  fit <- fit_all(mpg ~ wt + log(hp), mtcars)
  truth <- lm(mpg ~ wt + log(hp), mtcars)
  expect_equal(deviance(fit), deviance(truth))
  expect_equal(model.frame(fit), model.frame(truth), ignore_attr = "terms")
  expect_refusal(confint(fit), "vs_infer")
  expect_refusal(residuals(fit, "pearson"), "vs_glm")
  expect_refusal(vs_html(truth), "Expected a result")
  report <- vs_report(mpg ~ wt + log(hp), mtcars)
  expect_equal(coef(report), coef(truth))
  expect_equal(predict(report, mtcars), fitted(truth))
})

test_that("a family may be given as to glm", {
  expect_identical(vs_select(am ~ wt, mtcars, family = gaussian)$family, "gaussian")
  expect_identical(vs_select(am ~ wt, mtcars, family = binomial())$family, "binomial")
  expect_refusal(vs_select(am ~ wt, mtcars, family = binomial("probit")), "logit")
})

test_that("a subset leaves out the rows for which it is NA", {
  fit <- vs_select(Temp ~ Wind, airquality, subset = Ozone > 20, na.action = na.fail)
  expect_identical(nobs(fit), sum(airquality$Ozone > 20, na.rm = TRUE))
})
