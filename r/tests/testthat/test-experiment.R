test_that("a design has the determinant that it reports, and goes back into vs_select", {
  levels <- list(heat = c(150, 200), time = c(10, 30), lid = c("off", "on"), speed = 1:2)
  plan <- vs_design(factor = levels, runs = 14, interactions = TRUE, seed = 1)
  runs <- as.data.frame(plan)
  coded <- as.data.frame(Map(function(column, two) ifelse(column == two[2], 1, -1), runs, levels))
  expect_equal(plan$log_det, log(det(crossprod(model.matrix(~ .^2, coded)))))
  runs$y <- 5 * coded$heat * coded$lid + sin(1:14) / 10
  expect_identical(vs_select(runs, "y", interactions = TRUE, max_size = 1)$selected, "heat:lid")
  expect_output(print(plan), "4 factors in 14 runs")
  expect_error(vs_design(factors = 4, runs = 4), "at least 5 runs", class = "varsieve_input_error")
})

test_that("a saved sheet has no formula and replaces nothing", {
  file <- tempfile(fileext = ".csv")
  plan <- vs_design(factor = c("=a", "b"))
  vs_save_runs(plan, file)
  expect_identical(readLines(file)[1], "'=a,b")
  expect_error(vs_save_runs(plan, file), "exists already")
})

test_that("an experiment goes through both stages in its folder", {
  folder <- tempfile()
  fill_in <- function(name) {
    runs <- read.csv(file.path(folder, name))
    runs$y <- 9 * runs$x2 + 7 * runs$x2 * runs$x9 + sin(runs$run) / 10
    write.csv(runs, file.path(folder, name), row.names = FALSE)
  }
  expect_output(print(vs_screen(folder, factors = 12, signs = "+", seed = 1)), "Stage 1 is planned")
  expect_error(vs_screen(folder), "run 1 of stage 1 has no usable result")
  fill_in("stage1.csv")
  expect_output(print(vs_screen(folder, seed = 1)), "Carried forward")
  fill_in("stage2.csv")
  last <- vs_screen(folder, increment = 1)
  expect_identical(last$active, c("x2", "x2:x9"))
  expect_output(print(last), "x2, x2:x9")
  expect_error(vs_screen(folder, stage = 1), "exists already")
})

test_that("the parts of a study merge to the numbers of the whole", {
  study <- function(...) vs_simulate(factors = 8, runs = 20, method = "lar", seed = 3, ...)
  parts <- c(tempfile(), tempfile())
  study(replicates = 7, state = parts[1])
  study(replicates = 8, first_replicate = 8, state = parts[2])
  whole <- study(replicates = 15)
  expect_identical(study(replicates = 0, merge = parts)$results, as.data.frame(whole))
  expect_output(print(whole), "15 replicates")
  expect_output(print(study(replicates = 1)), "1 replicate")
})
