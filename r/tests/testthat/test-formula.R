plots <- make_plots()

test_that("formulas expand as terms() expands them", {
  sorted <- function(parts) sort(vapply(parts, function(p) paste(sort(p), collapse = ":"), ""))
  for (right in c(
    ".", ". - rain", ".^2", ".^2 - size:rain - soil", "size * rain - size", "rain:size + size",
    "(size + rain) * (soil + size)", "(size + rain)^3", "size:size", "-rain + .", "1 + size - 0",
    ". - (size + rain) + rain", "soil:(. - soil)", "log(size) * I(rain^2)", "(size * rain):size"
  )) {
    formula <- as.formula(paste("yield ~", right))
    ours <- expand_terms(formula[[3]], function() setdiff(names(plots), "yield"))
    expect_identical(
      sorted(Map(c, ours$first, ours$second, USE.NAMES = FALSE)),
      sorted(strsplit(labels(terms(formula, data = plots)), ":")),
      info = right
    )
  }
})

test_that("products beside their main effects fit as in lm", {
  formula <- yield ~ size * soil + rain * fenced
  fit <- fit_all(formula, plots)
  expect_setequal(fit$selected, labels(terms(formula)))
  expect_equal(fitted(fit), fitted(lm(formula, plots)))
})

test_that("a product without its main effects is of centred numbers", {
  fit <- fit_all(yield ~ size:rain, plots)
  truth <- lm(yield ~ I((size - mean(size)) * (rain - mean(rain))), plots)
  expect_identical(fit$selected, "size:rain")
  expect_equal(unname(coef(fit)), unname(coef(truth)))
})

test_that("transformations are remembered for new rows", {
  power <- 2
  formula <- log(yield) ~ size + log(size) + scale(rain) + I(noise^power) + poly(noise, 1)
  fit <- fit_all(formula, plots)
  truth <- lm(formula, plots)
  expect_equal(coef(fit), coef(truth))
  expect_equal(residuals(fit), residuals(truth))
  expect_equal(predict(fit, plots[5:7, ]), predict(truth, plots[5:7, ]))
  expect_equal(formula(fit), formula)
})

test_that("the dot leaves out the columns of the response", {
  expect_identical(vs_select(log(yield) ~ ., plots)$candidates, 5L)
})

test_that("new rows need only the chosen variables", {
  fit <- vs_select(yield ~ rain + exp(noise), plots, keep = "rain", max_size = 1)
  new <- data.frame(rain = 9, unrelated = I(list(1:2)))
  expect_equal(predict(fit, new), predict(lm(yield ~ rain, plots), new))
})

test_that("names come back as written", {
  skip_if_not(l10n_info()$`UTF-8`)
  odd <- c("plot size", "pr\u00e9cipitation", "\u96e8:a", "y`2")
  data <- setNames(plots[c("size", "rain", "noise", "yield")], odd)
  formula <- `y\`2` ~ . + `plot size`:.
  fit <- vs_select(formula, data, min_size = 5)
  expect_identical(fit$selected, c(odd[1:3], paste0("plot size:", odd[2:3])))
  expect_identical(fit$response, odd[4])
  expect_setequal(all.vars(formula(fit)), odd)
  expect_equal(predict(vs_lm(fit), data), predict(fit, data))
})

test_that("20,000 columns fit in a formula", {
  set.seed(1)
  wide <- as.data.frame(matrix(rnorm(30 * 20000), 30))
  wide$y <- wide$V19999 + rnorm(30, sd = 0.01)
  for (formula in c(y ~ ., reformulate(paste0("V", 12001:20000), "y"))) {
    fit <- vs_select(formula, wide, method = "forward", max_size = 1)
    expect_identical(fit$selected, "V19999")
  }
  expect_refusal(vs_select(y ~ .^2, wide), "too many products")
})

test_that("what the core cannot fit is refused", {
  expect_refusal(vs_select(yield ~ size * rain * soil, plots), "three variables")
  expect_refusal(vs_select(yield ~ .^3, plots), "three variables")
  expect_refusal(vs_select(yield ~ . - 1, plots), "intercept")
  expect_refusal(vs_select(yield ~ 0 + size, plots), "intercept")
  expect_refusal(vs_select(yield ~ size + offset(rain), plots), "Offsets")
  expect_refusal(vs_select(yield ~ size + stats::offset(rain), plots), "Offsets")
  expect_refusal(vs_select(yield ~ size + (1 | soil), plots), "Random effects")
  expect_refusal(vs_select(yield ~ soil / size, plots), "Nested")
  expect_refusal(vs_select(yield ~ size^0.5, plots), "whole number")
  expect_refusal(vs_select(yield ~ 2 * size, plots), "not a term")
  expect_refusal(vs_select(~size, plots), "needs a response")
  expect_refusal(vs_select(yield ~ yield + size, plots), "also on the right")
  expect_refusal(vs_select(yield ~ .), "data frame")
  expect_refusal(vs_select(yield ~ ., cbind(plots, size = 1)), "Two columns are named")
  expect_refusal(vs_select(yield ~ size + mean(rain), plots), "has length 1")
  expect_error(vs_select(yield ~ . - raim, plots), "raim")
})

test_that("each column of a matrix term is a candidate, and is remembered for new rows", {
  plots$both <- cbind(wet = plots$rain, idle = plots$noise)
  for (formula in c(yield ~ poly(size, 2) * soil + both, yield ~ .)) {
    truth <- lm(formula, plots[-(2:3)])
    size <- if (length(formula[[3]]) > 1L) 7 else 5
    fit <- vs_select(formula, plots[-(2:3)], min_size = size)
    expect_equal(predict(fit, plots[5:9, ]), predict(truth, plots[5:9, ]))
    expect_equal(predict(vs_lm(fit), plots[5:9, ]), predict(truth, plots[5:9, ]))
    expect_equal(fitted(lm(formula(fit), plots)), fitted(truth))
  }
  expect_identical(vs_select(yield ~ both, plots, min_size = 2)$selected[1], "both[, \"wet\"]")
})

test_that("a column that new rows lack is not taken from elsewhere", {
  fit <- fit_all(yield ~ exp(rain), plots)
  rain <- 1:2
  expect_refusal(predict(fit, plots[1:2, "size", drop = FALSE]), "no column \"rain\"")
})

test_that("update changes the candidates and the options", {
  fit <- vs_select(yield ~ ., plots, max_size = 1, seed = 1)
  expect_same <- function(found, ...) expect_identical(as.list(found), as.list(vs_select(...)))
  expect_same(update(fit, max_size = NULL), yield ~ ., plots)
  expect_same(update(fit, ~ . - soil), yield ~ . - soil, plots, max_size = 1)
  expect_same(update(fit, log(.) ~ . + size:rain), log(yield) ~ . + size:rain, plots, max_size = 1)
  expect_same(update(fit, rain ~ .), rain ~ . - yield, plots, max_size = 1)
  expect_identical(update(vs_path(plots, "yield"), method = "lar")$method, "lar")
})
