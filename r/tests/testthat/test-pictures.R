test_that("the parts of a report are results, with their methods", {
  report <- vs_report(mpg ~ log(wt) + hp + qsec, mtcars, seed = 1)
  expect_equal(unname(fitted(report$selection)), report$residuals$fitted)
  expect_equal(report$inference$tests, vs_infer(mpg ~ log(wt) + hp + qsec, mtcars, seed = 1)$tests)
  expect_output(print(report), "How well it predicts")
})

test_that("every picture draws, and leaves the graphics settings alone", {
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  margins <- par("mar")
  results <- list(
    vs_report(mpg ~ ., mtcars, seed = 1), vs_path(mpg ~ ., mtcars),
    vs_report(cbind(mpg, hp) ~ wt + cyl + qsec, mtcars, seed = 1),
    vs_design(factors = 5, runs = 12), vs_graphical_lasso(cor(mtcars), 0.3),
    vs_predict(vs_select(mpg ~ ., mtcars), mtcars),
    vs_simulate(factors = 6, replicates = 4, method = "forward", seed = 1)
  )
  for (result in results) {
    expect_gt(length(vs_pictures(result)), 0)
    for (name in names(vs_pictures(result))) expect_silent(plot(result, name))
  }
  expect_identical(par("mar"), margins)
  expect_error(plot(results[[2]], "cv"), "must be one of \"path\"")
})

test_that("the call on a page repeats the result, with the seed that R drew", {
  fit <- vs_select(mpg ~ wt + hp + qsec, mtcars, method = "lasso", criterion = "cv")
  call <- sub("(?s).*<pre>(.*)</pre>.*", "\\1", vs_html(fit), perl = TRUE)
  expect_identical(as.list(eval(str2lang(call))), as.list(fit))
})
