# Usage: Rscript multivariate_peers.R FILE SIZE PENALTY THRESHOLD
#
# Times glassoFast, from cold, on each square matrix of doubles in FILE. Prints the CPU seconds of
# them all, the least of a few runs, and writes the last precision matrix to FILE.out.

arguments <- commandArgs(trailingOnly = TRUE)
size <- as.integer(arguments[2])
penalties <- matrix(as.double(arguments[3]), size, size)
diag(penalties) <- 0
threshold <- as.double(arguments[4])

solve_each <- function() {
  connection <- file(arguments[1], "rb")
  on.exit(close(connection))
  seconds <- 0
  while (length(cells <- readBin(connection, "double", size^2)) > 0) {
    dim(cells) <- c(size, size)
    before <- proc.time()
    fit <- glassoFast::glassoFast(cells, penalties, thr = threshold)
    seconds <- seconds + sum((proc.time() - before)[c("user.self", "sys.self")])
  }
  writeBin(as.vector(fit$wi), paste0(arguments[1], ".out"))
  seconds
}

invisible(loadNamespace("glassoFast"))
seconds <- numeric()
while (length(seconds) < 3 && sum(seconds) < 4) {
  seconds <- c(seconds, solve_each())
}
cat(min(seconds), "\n")
