births <- function() {
  testthat::skip_if_not_installed("MASS")
  data <- MASS::birthwt
  data$bwt <- NULL
  data$race <- factor(data$race, labels = c("white", "black", "other"))
  data
}

test_that("coefficients, deviance and BIC are those of glm on birthwt", {
  data <- births()
  full <- vs_select(low ~ ., data, min_size = 8)
  plain <- glm(low ~ ., binomial, data, control = list(epsilon = 1e-14))
  expect_equal(unname(coef(full)), unname(coef(plain)), tolerance = 1e-10)
  expect_equal(full$deviance, deviance(plain))
  expect_equal(full$criterion$value, BIC(plain))
  expect_identical(vs_select(low ~ ., data)$selected, c("lwt", "ht"))
})

test_that("backward selection takes the steps of step", {
  data <- births()
  plain <- step(glm(low ~ ., binomial, data), trace = 0)
  fit <- vs_select(low ~ ., data, method = "backward", criterion = "aic")
  expect_identical(fit$selected, attr(terms(plain), "term.labels"))
  expect_equal(glance(fit)$deviance, deviance(plain))
})

test_that("vs_glm, fitted values and classes agree, whichever value is the event", {
  data <- births()
  data$low <- factor(data$low, labels = c("normal", "low"))
  for (event in c("low", "normal")) {
    fit <- vs_select(low ~ lwt * race + ht, data, event = event, min_size = 4)
    model <- vs_glm(fit)
    expect_equal(fitted(fit), fitted(model), tolerance = 1e-6)
    expect_equal(residuals(fit), residuals(model, "response"), tolerance = 1e-6)
    expect_equal(predict(fit, data, type = "link"), predict(model, data), tolerance = 1e-6)
    expect_equal(unname(predict(fit, type = "class") == event), unname(fitted(fit) > 0.5))
  }
  expect_error(vs_lm(fit), "vs_glm")
  saved <- vs_load(vs_save(fit, tempfile()))
  expect_identical(predict(saved, data, type = "class"), predict(fit, data, type = "class"))
})

test_that("the lasso and the elastic net match glmnet", {
  skip_if_not_installed("glmnet")
  x <- as.matrix(mtcars[c("mpg", "disp", "hp", "qsec")])
  for (ratio in c(1, 0.4)) {
    path <- vs_path(x, mtcars$am == 1, l1_ratio = ratio, grid_size = 10, grid_ratio = 0.05)
    peer <- glmnet::glmnet(
      x, mtcars$am, "binomial",
      alpha = ratio, lambda = path$lambdas, thresh = 1e-16
    )
    expect_equal(unname(as.matrix(coef(path))), unname(as.matrix(coef(peer))), tolerance = 1e-5)
  }
})

test_that("split three-level columns are the polynomial contrasts, in every form of the model", {
  fit <- vs_select(mpg ~ cyl * gear, mtcars, split_three_levels = TRUE, min_size = 4, max_size = 4)
  expect_equal(fitted(vs_lm(fit)), fitted(fit))
  expect_equal(predict(vs_load(vs_save(fit, tempfile())), mtcars), fitted(fit))
  mains <- vs_select(mpg ~ cyl, mtcars, split_three_levels = TRUE, min_size = 2)
  plain <- lm(mpg ~ ordered(cyl), mtcars)
  expect_equal(unname(coef(mains)), unname(coef(plain)) / sqrt(c(1, 3, 3)))
  expect_equal(unname(coef(lm(formula(mains), mtcars))), unname(coef(mains)))
})
