\name{vs_html}
\alias{vs_html}
\alias{vs_pictures}
\alias{plot.varsieve_result}
\title{Pictures and Pages of a Result}
\description{
\code{plot} draws one picture of any result with base graphics. \code{vs_html} makes one page with
the summary, all its pictures, a paragraph on the methods, and the call and seed that reproduce it.
The page needs no other file. Jupyter, and \pkg{knitr} when it writes HTML, show results likewise.
}
\usage{
vs_html(x, file = NULL)

vs_pictures(x)

\method{plot}{varsieve_result}(x, which = 1L, ...)
}
\arguments{
\item{x}{The result of any verb, such as \code{\link{vs_report}}.}
\item{file}{Where to write the page. An existing file is replaced only if its name ends in
  \file{.html} or \file{.htm}.}
\item{which}{The name or number of a picture.}
\item{...}{Unused.}
}
\value{
\code{vs_html} gives the page as one string. \code{vs_pictures} gives a named list, with the title,
caption, axes and marks of each picture.
}
\examples{
report <- vs_report(mpg ~ wt + hp + qsec + am, mtcars, seed = 1)
names(vs_pictures(report))
plot(report, "intervals")
vs_html(report, tempfile(fileext = ".html"))
}
