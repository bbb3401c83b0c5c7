test_that("cbind() selects one model that lm() reproduces", {
  cars <- transform(mtcars, cyl = factor(cyl), wt = replace(wt, 3, NA))
  fit <- vs_select(cbind(mpg, log(hp), time = qsec) ~ ., cars, keep = "cyl")
  plain <- lm(formula(fit), cars[-3, ])
  expect_identical(colnames(coef(fit)), c("mpg", "log(hp)", "time"))
  expect_equal(coef(fit), coef(plain), ignore_attr = TRUE)
  expect_equal(coef(vs_lm(fit)), coef(plain), ignore_attr = TRUE)
  expect_equal(unname(residuals(fit)), unname(residuals(plain)))
  expect_identical(rownames(fitted(fit)), rownames(cars)[-3])
  expect_equal(unname(predict(fit, cars[4:5, ])), unname(predict(plain, cars[4:5, ])))
  expect_equal(diag(solve(fit$precision)), colMeans(residuals(fit)^2))
  expect_identical(with(tidy(fit), estimate[response == "time"]), unname(coef(fit)[, "time"]))
  expect_output(print(fit), "mpg, log(hp) and time by HGIC2", fixed = TRUE)
})

test_that("responses may be a matrix, a data frame or names", {
  x <- as.matrix(mtcars[-(1:3)])
  y <- as.matrix(mtcars[1:3])
  expected <- coef(vs_select(x, y))
  expect_identical(coef(vs_select(x, mtcars[1:3])), expected)
  expect_identical(coef(vs_select(mtcars, colnames(y))), expected)
  expect_identical(coef(vs_select(y ~ ., mtcars[-(1:3)])), expected)
  expect_identical(colnames(coef(vs_select(x, unname(y)))), c("y1", "y2", "y3"))
  expect_error(vs_select(x, y[-1, ]), "32 rows, but y has 31")
  expect_error(vs_select(mtcars, y), "\"mpg\" is also among the predictors")
  expect_error(vs_select(cbind(Sepal.Width, Species) ~ ., iris), "\"Species\" holds text")
})

test_that("a saved model predicts every response, logged or not", {
  for (size in c(0, 1, 3)) {
    fit <- vs_select(cbind(mpg, hp) ~ ., mtcars, log = "hp", max_size = size)
    model <- vs_load(vs_save(fit, tempfile()))
    expect_identical(predict(model, mtcars), predict(fit))
    expect_equal(log(predict(model, mtcars)[, "hp"]), fitted(fit)[, "hp"])
    expect_output(print(model), "mpg, log(hp) ~", fixed = TRUE)
  }
})

test_that("assessment scores every response of a test table", {
  held_out <- function(result) {
    with(result$estimates, value[method == "auto" & loss == "squared" & estimator == "holdout"])
  }
  x <- as.matrix(mtcars[-(1:3)])
  y <- unname(as.matrix(mtcars[1:3]))
  train <- 1:24
  expected <- mean((y[-train, ] - predict(vs_select(x[train, ], y[train, ]), x[-train, ]))^2)
  by_matrix <- vs_assess(x[train, ], y[train, ], test = list(x[-train, ], y[-train, ]))
  expect_equal(held_out(by_matrix), expected)
  by_formula <- vs_assess(cbind(mpg, cyl, disp) ~ ., mtcars[train, ], test = mtcars[-train, ])
  expect_equal(held_out(by_formula), expected)
})
