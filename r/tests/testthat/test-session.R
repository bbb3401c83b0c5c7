# Noise in many columns, where exact search runs until its time limit.
set.seed(1)
noise <- as.data.frame(matrix(rnorm(300 * 150), 300))
endless <- list(y = "V1", method = "exact", criterion = "aic", threads = 2, time_limit = 60)
search <- function(options = endless) {
  run_task("select", as_table(noise), options, show_progress = TRUE)
}

test_that("an interrupt stops the search and reaches R's handlers", {
  skip_on_os("windows")
  child <- parallel::mcparallel(
    tryCatch(do.call(vs_select, c(list(noise), endless)), interrupt = function(condition) {
      vs_select(mpg ~ wt, mtcars)$selected
    })
  )
  Sys.sleep(0.5)
  tools::pskill(child$pid, tools::SIGINT)
  expect_identical(parallel::mccollect(child, wait = FALSE, timeout = 30)[[1]], "wt")
})

test_that("long work shows progress and then clears it", {
  shown <- capture_messages(search(modifyList(endless, list(time_limit = 0.8))))
  expect_match(shown[1], "% ", fixed = TRUE)
  expect_match(shown[length(shown)], "^\r *\r$")
  expect_silent(run_task("select", as_table(mtcars), list(y = "mpg"), show_progress = TRUE))
})

test_that("a jump out of a callback waits for the core to stop", {
  expect_identical(tryCatch(search(), message = function(condition) "left"), "left")
  expect_identical(vs_select(mpg ~ wt, mtcars)$selected, "wt")
})

test_that("results survive a garbage collection at every few allocations", {
  rows <- list(i = 1:12, shop = rep(c("caf\u00e9", "bar", NA), 4), f = gl(2, 6), y = sin(1:12))
  work <- function() {
    list(
      as.list(vs_select(rows, "y", min_size = 2, top = 2)),
      as.list(vs_optimize(sum, 3, method = "local", starts = 1, seed = 1)),
      tryCatch(vs_optimize(function(mask) stop("no"), 3), error = conditionMessage)
    )
  }
  wanted <- work()
  gctorture2(5L)
  found <- tryCatch(work(), finally = gctorture(FALSE))
  expect_identical(found, wanted)
})
