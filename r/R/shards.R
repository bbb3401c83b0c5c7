# Replicated work, spread as the current plan of the future package says.

# Nobody has set a plan unless the package is loaded.
has_parallel_plan <- function() {
  isNamespaceLoaded("future") && !inherits(future::plan(), "uniprocess")
}

# The saved state of each shard. There is one for each worker. `options` must have their seed.
run_shards <- function(task, table, options, elsewhere = list()) {
  most_shards <- 100L # A plan that submits jobs to a queue has no end of workers.
  count <- min(future::nbrOfWorkers(), most_shards)
  if (is.null(options$threads)) options$threads <- 1L
  futures <- lapply(sprintf("%d/%d", seq_len(count), count), function(shard) {
    arguments <- list(task, table, options, list(shard = shard, elsewhere = elsewhere))
    future::future(
      do.call(run_shard, arguments),
      globals = list(run_shard = run_shard, arguments = arguments), packages = "varsieve"
    )
  })
  lapply(futures, future::value)
}

# A study gives its state to the checkpoint, and a shard of an assessment returns it.
run_shard <- function(task, table, options, handed) {
  state <- NULL
  keep <- function(now) state <<- now
  result <- run_task(task, table, options, handed, checkpoint = keep, show_progress = FALSE)
  if (is.null(state)) result else state
}
