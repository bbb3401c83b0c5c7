\name{reexports}
\alias{reexports}
\alias{tidy}
\alias{glance}
\docType{import}
\title{Generics from Other Packages}
\description{
\code{\link[generics]{tidy}} and \code{\link[generics]{glance}} come from \pkg{generics}. See
\link{varsieve_select} and \link{varsieve_path} for their methods.
}
\keyword{internal}
