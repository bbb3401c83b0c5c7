# Usage: Rscript experiment_peers.R FACTORS RUNS PAIRS REPEATS SEED
#
# Times AlgDesign's Fedorov exchange over the full factorial. Prints the CPU seconds and the log
# determinant of X'X. PAIRS is 1 for a model with every interaction.

given <- as.integer(commandArgs(trailingOnly = TRUE))
model <- if (given[3] == 1L) ~ .^2 else ~.
candidates <- AlgDesign::gen.factorial(2, given[1])
set.seed(given[5])
spent <- system.time(
  found <- AlgDesign::optFederov(model, candidates, nTrials = given[2], nRepeats = given[4])
)
log_det <- determinant(crossprod(model.matrix(model, found$design)))$modulus
cat(format(c(spent[["user.self"]] + spent[["sys.self"]], log_det), digits = 15), "\n")
