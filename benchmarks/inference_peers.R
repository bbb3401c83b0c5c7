# Usage: Rscript inference_peers.R FILE ROWS METHOD STEPS
#
# Times selectiveInference's path and sequential tests, with sigma 1, on a file of doubles whose
# last column is the response. Prints the CPU seconds, and then each step's one-sided p-value.

arguments <- commandArgs(trailingOnly = TRUE)
cells <- matrix(readBin(arguments[1], "double", file.size(arguments[1]) / 8), strtoi(arguments[2]))
x <- cells[, -ncol(cells)]
y <- cells[, ncol(cells)]

invisible(suppressMessages(loadNamespace("selectiveInference")))
is_lar <- arguments[3] == "lar"
follow <- if (is_lar) selectiveInference::lar else selectiveInference::fs
test <- if (is_lar) selectiveInference::larInf else selectiveInference::fsInf
steps <- as.integer(arguments[4])
# It warns that the last step's covariance test would need one step more.
spent <- system.time(
  tests <- suppressWarnings(test(follow(x, y, maxsteps = steps), sigma = 1, k = steps))
)
cat(sum(spent[c("user.self", "sys.self")]), sprintf("%.17g", tests$pv), "\n")
