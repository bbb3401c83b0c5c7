# Sparse matrices, to and from the core. Matrix is slow to load, so it loads on demand.

# A dgCMatrix, which is `x` itself if it is one already.
compressed_columns <- function(x) {
  methods::validObject(x) # The binding trusts the slots.
  Reduce(methods::as, c("CsparseMatrix", "generalMatrix", "dMatrix"), x)
}

# `starts` and `rows` count from 0.
sparse_matrix <- function(row_names, starts, rows, values) {
  Matrix::sparseMatrix(
    i = rows, p = starts, x = values, index1 = FALSE,
    dims = c(length(row_names), length(starts) - 1L), dimnames = list(row_names, NULL)
  )
}
