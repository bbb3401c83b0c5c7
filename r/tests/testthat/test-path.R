x <- as.matrix(mtcars[-1])
y <- mtcars$mpg

test_that("the lasso matches glmnet at a tight threshold", {
  skip_if_not_installed("glmnet")
  weights <- seq(0.5, 4, length.out = 32)
  # glmnet rescales these to a mean of 1, which they have already.
  factors <- c(0, 2, 0.5, 1.5, rep(1, 6))
  for (standardize in c(TRUE, FALSE)) {
    path <- vs_path(x, y, weights = weights, penalty_factors = factors, standardize = standardize)
    peer <- glmnet::glmnet(x, y,
      weights = weights, penalty.factor = factors, standardize = standardize,
      lambda = path$lambdas, thresh = 1e-20, maxit = 1e7
    )
    expect_equal(as.matrix(coef(path)), as.matrix(coef(peer)), tolerance = 1e-5, ignore_attr = TRUE)
  }
})

test_that("knots match lars, with more columns than rows too", {
  skip_if_not_installed("lars")
  set.seed(1)
  for (design in list(x, cbind(x, matrix(rnorm(32 * 40), 32)))) {
    for (method in c("lar", "lasso")) {
      path <- vs_path(design, y, method = method, knots = method == "lasso")
      peer <- lars::lars(design, y, type = method)
      # lars scales columns to length 1.
      expect_equal(path$lambdas, c(peer$lambda, 0) / sqrt(32))
      expect_equal(t(as.matrix(path$coefficients)), coef(peer), ignore_attr = TRUE)
    }
  }
})

test_that("a formula's path ends at lm", {
  plots <- make_plots()
  formula <- yield ~ log(size) + rain + soil
  coefficients <- coef(vs_path(formula, plots, weights = size, subset = rain > 9, method = "lar"))
  expect_identical(
    rownames(coefficients), c("(Intercept)", "log(size)", "rain", "soil=clay", "soil=loam")
  )
  expect_equal(
    coefficients[, ncol(coefficients)], coef(lm(formula, plots, weights = size, subset = rain > 9)),
    ignore_attr = TRUE
  )
})

test_that("penalty factors go by name or by place", {
  by_place <- vs_path(x, y, penalty_factors = c(Inf, 1 / 3, rep(1, 8)))
  expect_identical(coef(vs_path(x, y, penalty_factor = c(disp = 1 / 3, cyl = Inf))), coef(by_place))
  expect_identical(sum(abs(by_place$coefficients["cyl", ])), 0)
  expect_refusal(vs_path(x, y, penalty_factor = c(cyl = -1)), "0 or more")
})

test_that("a path prints, tidies and survives saveRDS", {
  path <- vs_path(x, y, method = "dantzig", deltas = c(50, 1000))
  expect_s4_class(path$coefficients, "dgCMatrix")
  expect_identical(dimnames(path$coefficients), list(colnames(x), NULL))
  expect_output(print(path), "Path of dantzig for y: 2 points")

  cells <- tidy(path)
  first <- data.frame(term = "(Intercept)", step = 1, estimate = mean(y), delta = 1000)
  expect_equal(cells[1, ], first)
  last <- cells[cells$delta == 50, ]
  expect_equal(last$estimate, unname(coef(path)[last$term, 2]))
  expect_identical(glance(path)$max.size, nrow(last) - 1L)

  file <- tempfile()
  saveRDS(path, file)
  expect_identical(readRDS(file), path)
})

test_that("a penalised choice keeps its own fit, and vs_lm refits it", {
  fit <- vs_select(mpg ~ ., mtcars, method = "lasso", criterion = "cv", seed = 1)
  expect_true(fit$penalized)
  at_lambda <- coef(vs_path(x, y, lambdas = fit$tuning$lambda))
  expect_equal(fitted(fit), drop(cbind(1, x) %*% as.matrix(at_lambda)), tolerance = 1e-6)
  expect_equal(sum(residuals(fit)^2), fit$rss)
  expect_equal(coef(vs_lm(fit)), coef(lm(formula(fit), mtcars)))
  expect_lt(deviance(vs_lm(fit)), fit$rss)
})
