\name{vs_save_runs}
\alias{vs_save_runs}
\title{Write a Run Sheet}
\description{
Writes the runs of a design as CSV. Text that a spreadsheet would take for a formula gets an
apostrophe in front.
}
\usage{
vs_save_runs(design, file)
}
\arguments{
\item{design}{A result of \code{\link{vs_design}}.}
\item{file}{The path of a file that does not exist yet.}
}
\value{\code{file}, invisibly.}
\examples{
vs_save_runs(vs_design(factors = 3), tempfile(fileext = ".csv"))
}
