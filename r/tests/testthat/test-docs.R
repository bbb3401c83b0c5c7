test_that("the examples in docs/r.md run, and print what the page shows", {
  lines <- readLines(checkout_file("docs", "r.md"), encoding = "UTF-8")
  fences <- which(startsWith(lines, "```"))
  old <- setwd(tempdir())
  on.exit(setwd(old))
  scope <- new.env(parent = globalenv())
  for (start in which(lines == "```r")) {
    code <- lines[(start + 1):(min(fences[fences > start]) - 1)]
    printed <- capture.output(source(exprs = parse(text = code), local = scope, print.eval = TRUE))
    shown <- sub("^#> ?", "", grep("^#>", code, value = TRUE))
    expect_identical(trimws(printed, "right"), shown)
  }
})

test_that("the package has the core's version", {
  header <- readLines(checkout_file("core", "include", "varsieve", "version.hpp"))
  expect_match(header, sprintf("\"%s\"", packageVersion("varsieve")), fixed = TRUE, all = FALSE)
})
