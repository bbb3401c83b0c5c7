test_that("the default tests the model of vs_select", {
  tested <- vs_infer(mpg ~ ., mtcars, naive = TRUE)
  expect_identical(tested$selected, vs_select(mpg ~ ., mtcars)$selected)
  usual <- coef(summary(lm(mpg ~ wt + qsec + am, mtcars)))[-1, ]
  expect_equal(coef(tested), usual[, "Estimate"])
  expect_equal(tested$tests$p_naive_invalid, unname(usual[, 4]))
  expect_true(all(tested$tests$p_value > usual[, 4]))
  expect_output(print(tested), "by the conditional route")
  expect_identical(glance(tested)$nobs, nobs(tested))
})

test_that("a split is lm on the other rows", {
  cars <- transform(mtcars, cyl = factor(cyl), w = rep(1:2, 16))
  tested <- vs_infer(
    mpg ~ wt + cyl, cars,
    weights = w, keep = c("wt", "cyl"), route = "split", level = 0.9, seed = 1
  )
  usual <- lm(mpg ~ wt + cyl, cars[-tested$selection_rows, ], weights = w)
  expect_equal(tidy(tested)$p.value, drop1(usual, test = "F")[-1, "Pr(>F)"])
  expect_equal(confint(tested, "wt"), confint(usual, "wt", level = 0.9))
  expect_identical(unname(confint(tested)["cyl", ]), c(NA_real_, NA_real_))
  expect_error(confint(tested, level = 0.95), "level 0.9", class = "varsieve_input_error")
})

test_that("a logistic split is glm on the other rows", {
  terms <- c("spontaneous", "induced", "education")
  formula <- reformulate(terms, "case")
  tested <- vs_infer(formula, infert, keep = terms, seed = 2)
  usual <- glm(formula, binomial, infert[-tested$selection_rows, ], epsilon = 1e-13)
  expect_equal(confint(tested)[1:2, ], confint.default(usual)[2:3, ], tolerance = 1e-6)
  expect_equal(tested$tests$p_value[3], drop1(usual, test = "LRT")["education", "Pr(>Chi)"])
  expect_false(tested$exact)
  expect_identical(glance(tested)$sigma, NA_real_)
})

test_that("an empty model has empty tables", {
  tested <- vs_infer(mpg ~ ., mtcars, max_size = 0)
  expect_identical(dim(tidy(tested)), c(0L, 6L))
  expect_identical(dim(confint(tested)), c(0L, 2L))
  expect_length(coef(tested), 0)
})
