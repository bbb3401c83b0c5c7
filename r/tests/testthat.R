library(testthat)
library(varsieve)

test_check("varsieve")
