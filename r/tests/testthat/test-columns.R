plots <- make_plots()

test_that("a factor keeps its baseline, and text gets the first level in order", {
  fit <- fit_all(yield ~ soil, plots)
  expect_named(coef(fit), c("(Intercept)", "soil=clay", "soil=loam"))
  expect_equal(unname(coef(fit)), unname(coef(lm(yield ~ soil, plots))))
  plots$soil <- replace(as.character(plots$soil), 1, NA)
  expect_equal(
    unname(coef(fit_all(yield ~ soil, plots))), unname(coef(lm(yield ~ soil, plots)))
  )
})

test_that("logicals and integers are numbers, and keep their gaps", {
  plots$fenced[1] <- NA
  plots$count <- c(1:89, NA)
  formula <- yield ~ fenced + count
  expect_equal(unname(coef(fit_all(formula, plots))), unname(coef(lm(formula, plots))))
})

test_that("vectors that R stores lazily are read", {
  columns <- list(row = seq_len(90), group = as.character(rep(1:3, 30)))
  fit <- vs_select(columns, plots$yield, min_size = 2, categorical = "group")
  expect_equal(fit$rss, deviance(lm(plots$yield ~ row + group, columns)))
})

test_that("dates and times are days since 1970", {
  days <- 19000 + plots$rain
  truth <- coef(lm(plots$yield ~ days))
  time <- .POSIXct(days * 86400, "UTC")
  for (when in list(.Date(days), time, as.POSIXlt(time, "Asia/Tokyo"))) {
    fit <- vs_select(list(days = when), plots$yield, keep = "days")
    expect_equal(coef(fit), truth)
  }
})

test_that("doubles are not copied", {
  x <- matrix(rnorm(2e6), ncol = 4)
  frame <- data.frame(x, y = rnorm(5e5))
  peak_doubles <- function(code) {
    before <- gc(reset = TRUE)["Vcells", "used"]
    force(code)
    gc()["Vcells", "max used"] - before
  }
  expect_lt(peak_doubles(vs_select(x, frame$y)), nrow(x) / 2)
  expect_lt(peak_doubles(vs_select(y ~ ., frame)), nrow(x) / 2)
})

test_that("spellings that Unicode holds equal are one level", {
  spellings <- c("caf\u00e9", "cafe\u0301", iconv("caf\u00e9", "UTF-8", "latin1"), "CAF\u00c9")
  plots$shop <- c(rep(spellings, 10), rep("bar", 50))
  expect_named(coef(fit_all(yield ~ shop, plots)), c("(Intercept)", "shop=caf\u00e9"))
})

test_that("wide letters line up in the report", {
  names(plots)[2] <- "\u964d\u6c34\u91cf"
  lines <- format(vs_select(plots, "yield"))
  rows <- lines[grep("Intercept", lines, fixed = TRUE) + 0:2]
  expect_match(rows[3], names(plots)[2], fixed = TRUE)
  expect_length(unique(utf8::utf8_width(rows, utf8 = TRUE)), 1)
})

test_that("an unseen level is the average level, with a warning", {
  fit <- fit_all(yield ~ soil, plots)
  expect_warning(predicted <- predict(fit, data.frame(soil = c("peat", NA))), "peat")
  expect_equal(unname(predicted), c(mean(plots$yield), NA))
  expect_output(print(vs_predict(fit, data.frame(soil = "peat"))), "Note: .*peat")
})

test_that("columns that cannot be used are refused", {
  y <- plots$yield
  for (code in c(0L, 3L)) {
    broken <- structure(rep(c(1L, code), 45), levels = c("a", "b"), class = "factor")
    expect_refusal(vs_select(list(f = broken), y), "has no level")
  }
  expect_refusal(vs_select(list(z = y * 1i), y), "\"z\" is of type complex")
  expect_refusal(vs_select(list(z = as.list(y)), y), "\"z\" is of type list")
  expect_refusal(vs_select(plots$rain, y), "matrix or a data frame")
  expect_refusal(vs_select(plots[1:2], y[-1]), "89 rows")
  expect_refusal(vs_select(plots[0, ], "yield"), "no rows")
  expect_refusal(predict(fit_all(yield ~ rain, plots), plots["size"]), "rain")
})

test_that("durations are days, whatever their units", {
  plots$wait <- as.difftime(plots$rain, units = "hours")
  fit <- fit_all(yield ~ wait, plots)
  expect_equal(unname(coef(fit)), unname(coef(lm(yield ~ I(rain / 24), plots))))
  units(plots$wait) <- "mins"
  expect_equal(predict(fit, plots), fitted(fit))
})

test_that("a class says which of its values are missing, as those of haven do", {
  .S3method("is.na", "survey_answer", function(x) unclass(x) == 99)
  for (codes in list(c(99L, 2:90), c(99, 2:90))) {
    answer <- structure(codes, class = "survey_answer")
    expect_identical(vs_select(list(answer = answer), plots$yield)$rows_left_out, 1L)
  }
})

test_that("a list column does no harm if it is ignored", {
  plots$tags <- as.list(1:90)
  wanted <- fitted(vs_select(yield ~ . - tags, plots))
  expect_equal(fitted(vs_select(yield ~ ., plots, ignore = "tags")), wanted)
  expect_equal(fitted(vs_select(plots, "yield", ignore = "tags")), wanted)
})

test_that("new rows must be as wide as the matrix that was fitted", {
  x <- cbind(plots$rain, plots$size)
  fit <- vs_select(x, plots$yield)
  expect_refusal(predict(fit, cbind(1, x)), "2 columns, but this has 3")
  expect_refusal(predict(fit, newx = x), "newdata")
})
