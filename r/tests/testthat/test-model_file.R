plots <- make_plots()
plots$fenced <- as.integer(plots$fenced)
plots$soil <- as.character(plots$soil)
file <- tempfile(fileext = ".json")

test_that("a model file keeps every digit", {
  for (max_size in c(0, 6)) {
    fit <- vs_select(yield ~ .^2, plots, max_size = max_size)
    vs_save(fit, file)
    expect_identical(unclass(vs_load(file)), fit$model)
    expect_identical(predict(vs_load(file), plots), predict(fit, plots))
  }
  expect_output(print(vs_load(file)), "yield ~ .*rain")
})

test_that("an undetermined coefficient survives", {
  plots$loam <- plots$soil == "loam"
  fit <- vs_select(yield ~ loam + soil, plots, keep = c("loam", "soil"))
  expect_true(anyNA(coef(fit)))
  expect_identical(predict(vs_load(vs_save(fit, file)), plots), predict(fit, plots))
})

test_that("logs and factors of columns are saved, and other transformations refused", {
  fit <- fit_all(sqrt(yield) ~ size + log(size) * factor(fenced), plots)
  expect_equal(predict(vs_load(vs_save(fit, file)), plots), predict(fit, plots))
  expect_refusal(vs_save(fit_all(yield ~ log(size, 2), plots), file), "log(size, 2)")
  expect_refusal(vs_save(fit_all(yield ~ I(rain^2), plots), file), "saveRDS")
})

test_that("other files and objects are refused", {
  for (text in c("a,b", "{}", "[1]", "")) {
    writeLines(text, file)
    expect_refusal(vs_load(file), "is not a file that varsieve saved")
  }
  writeLines("{\"format\": \"other\"}", file)
  expect_refusal(vs_load(file), "varsieve model")
  expect_refusal(vs_predict(lm(yield ~ rain, plots), plots), "vs_select()")
})

test_that("models pass to and from the command line", {
  fit <- fit_all(yield ~ log(size) * soil + rain, plots)
  vs_save(fit, file)
  expect_equal(run_cli(c("predict", file), plots)$predictions, unname(fitted(fit)))

  options <- c("-y", "yield", "--log", "yield", "--interactions", "--save", file)
  printed <- run_cli("select", plots, options)
  fit <- vs_select(yield ~ ., plots, log = "yield", interactions = TRUE)
  expect_equal(predict(vs_load(file), plots), predict(fit, plots))
  expect_named(as.list(fit), names(printed))
  expect_equal(fit$top, printed$top)
  expect_equal(jsonlite::read_json(file), jsonlite::read_json(vs_save(fit, tempfile())))
})

test_that("a full disk is an error, and leaves the old file", {
  skip_on_os("windows")
  file <- tempfile()
  writeLines("old", file)
  code <- "library(varsieve); vs_save(vs_select(mpg ~ ., mtcars), commandArgs(TRUE))"
  script <- tempfile()
  writeLines(code, script)
  command <- shQuote(c(file.path(R.home("bin"), "Rscript"), script, file))
  capped <- paste("trap '' XFSZ; ulimit -f 0; R_TESTS=", paste(command, collapse = " "), "2>&1")
  expect_match(suppressWarnings(system(capped, intern = TRUE)), "Cannot write", all = FALSE)
  expect_equal(readLines(file), "old")
})
