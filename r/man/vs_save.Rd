\name{vs_save}
\alias{vs_save}
\alias{vs_load}
\title{Save and Load Model Files}
\description{
Writes and reads the JSON model files that the command line and the Python package use. A file holds
what prediction needs, and no rows of data.
}
\usage{
vs_save(model, file)
vs_load(file)
}
\arguments{
\item{model}{A result of \code{\link{vs_select}}, a model from \code{vs_load}, or a summary from
  \code{\link{vs_accumulate}}.}
\item{file}{A path or a connection.}
}
\details{
A file holds no R code. It can hold \code{log(column)} and \code{factor(column)}, but a chosen term
with any other transformation is an error; use \code{\link{saveRDS}} for such a model. A response
that the formula transforms is predicted on the transformed scale, from the file as in R.
}
\value{
\code{vs_save} returns \code{file} invisibly. \code{vs_load} returns a list of class
\code{varsieve_model}, for \code{predict} and \code{\link{vs_predict}}, or the summary that the file
holds.
}
\examples{
\dontshow{old <- options(varsieve.threads = 2)}
file <- tempfile(fileext = ".json")
vs_save(vs_select(mpg ~ log(hp) + wt + qsec, mtcars), file)
predict(vs_load(file), head(mtcars))
unlink(file)
\dontshow{options(old)}
}
