# Usage: Rscript shapes.R TABLE CALLS
#
# Prints the CPU seconds of each call on a CSV table. CALLS is JSON: whether to make the table
# sparse, and a list of verbs with their options.

arguments <- commandArgs(trailingOnly = TRUE)
table <- utils::read.csv(arguments[1])
request <- jsonlite::fromJSON(arguments[2], simplifyVector = FALSE)

data <- if (request[[1]]) {
  list(Matrix::Matrix(as.matrix(table[names(table) != "y"]), sparse = TRUE), table$y)
} else {
  list(y ~ ., quote(table))
}
invisible(loadNamespace("Matrix")) # A path loads it, which takes most of a second.
for (call in request[[2]]) {
  verb <- getExportedValue("varsieve", paste0("vs_", call[[1]]))
  spent <- system.time(do.call(verb, c(data, call[[2]], seed = 0, threads = 1)))
  cat(spent[["user.self"]] + spent[["sys.self"]], "\n")
}
