# Usage, from the root: Rscript tools/lint.R FILE...

options(lintr.linter_file = normalizePath("r/.lintr"))
found <- lapply(commandArgs(trailingOnly = TRUE), lintr::lint)
for (lints in found) print(lints)
quit(status = as.integer(any(lengths(found) > 0)))
