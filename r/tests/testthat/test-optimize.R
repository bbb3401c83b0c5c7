# Three bits to maximise, with a local optimum at 011.
values <- c(
  "000" = 0.5, "001" = 0.2, "010" = 0.2, "100" = 0.1,
  "011" = 2.0, "101" = 2.1, "110" = 0.5, "111" = 1.5
)
bits <- function(mask) paste(as.integer(mask), collapse = "")
three_bits <- function(mask) values[bits(mask)]
climb <- function(start, neighbourhood = "flip1") {
  vs_optimize(
    three_bits, 3,
    maximize = TRUE, method = "local", starts = 1, start = start, neighbourhood = neighbourhood,
    seed = 1
  )
}

test_that("steepest ascent ends where the neighbourhood leads", {
  ends <- c(
    flip1 = "000 101 011 101 011 101 101 101",
    flip2 = "101 111 111 111 101 101 101 111",
    swap = "000 (001 |010 ){3}101 101 101 111", # 001 and 010 tie for the best subset seen.
    flip_swap = "000 101 101 101 101 101 101 101"
  )
  for (moves in names(ends)) {
    found <- vapply(names(values), function(start) bits(vs_mask(climb(start, moves))), "")
    expect_match(paste(found, collapse = " "), ends[[moves]])
  }
})

test_that("every method finds the best, and asks once for each subset", {
  for (method in c("local", "anneal", "genetic", "tabu")) {
    masks <- list()
    recording <- function(mask) {
      masks <<- c(masks, list(mask))
      three_bits(mask)
    }
    best <- vs_optimize(recording, 3, maximize = TRUE, method = method, seed = 1)
    expect_identical(best[c("items", "value")], list(items = c(1L, 3L), value = 2.1))
    expect_type(unlist(masks), "logical")
    expect_identical(anyDuplicated(masks), 0L)
  }
})

test_that("a logical vector serves as the start", {
  expect_identical(climb(c(FALSE, TRUE, FALSE)), climb("010"))
  for (start in list(c(TRUE, NA, FALSE), 1:3, TRUE, "01")) expect_refusal(climb(start), "start")
})

test_that("NA and NaN rule a subset out, and other returns are refused", {
  for (missing in list(NA, NA_integer_, NaN)) {
    best <- vs_optimize(function(mask) if (mask[1]) missing else -three_bits(mask), 3, seed = 1)
    expect_identical(best$items, 2:3)
  }
  for (returned in list(NULL, "1", TRUE, 1:2, list(1), factor(1))) {
    expect_refusal(vs_optimize(function(mask) returned, 3), "must return one number")
  }
})

test_that("bad arguments are refused", {
  expect_refusal(vs_optimize("sum", 3), "must be a function")
  for (items in list(NULL, -1, 2.5)) expect_refusal(vs_optimize(sum, items), "items")
  expect_refusal(vs_mask(list(items = 1)), "vs_optimize()")
})

test_that("an error in the objective comes back as itself", {
  mine <- errorCondition("mine", class = "my_error")
  calls <- 0
  failing <- function(mask) {
    calls <<- calls + 1
    if (calls == 10) stop(mine) else sum(mask)
  }
  expect_identical(tryCatch(vs_optimize(failing, 30), my_error = identity), mine)
  expect_identical(calls, 10)
})

test_that("an interrupt in the objective reaches R's handlers", {
  skip_on_os("windows")
  interrupting <- function(mask) {
    tools::pskill(Sys.getpid(), tools::SIGINT)
    Sys.sleep(30)
  }
  expect_s3_class(tryCatch(vs_optimize(interrupting, 3), interrupt = identity), "interrupt")
})

test_that("an objective may itself call the package", {
  nested <- function(mask) vs_optimize(sum, 2, min_size = sum(mask))$value
  expect_identical(vs_optimize(nested, 2, maximize = TRUE)$value, 2)
  expect_refusal(vs_optimize(function(mask) vs_optimize(sum, -1), 2), "items")
})

test_that("set.seed governs the search", {
  trace_from <- function(seed) {
    set.seed(seed)
    vs_optimize(function(mask) sin(sum(which(mask))), 20, method = "local", starts = 3)$trace
  }
  expect_identical(trace_from(1), trace_from(1))
  expect_false(identical(trace_from(1), trace_from(2)))
})

test_that("a result prints, holds tables and survives saveRDS", {
  best <- vs_optimize(three_bits, 3, maximize = TRUE, top = 2, seed = 1)
  expect_identical(best$top$items, list(c(1L, 3L), 2:3))
  expect_identical(max(best$trace$best), 2.1)
  file <- tempfile()
  saveRDS(best, file)
  expect_identical(vs_mask(readRDS(file)), c(TRUE, FALSE, TRUE))
  expect_output(print(readRDS(file)), "2.1", fixed = TRUE)
  for (size in 0:1) {
    small <- vs_optimize(function(mask) 70 + sum(mask), 3, min_size = size, top = 1)
    expect_output(print(small), as.character(70 + size))
  }
})
