# Draws the core's pictures with base graphics. The core has decided everything but the ink.

plot.varsieve_result <- function(x, which = 1L, ...) {
  chkDots(...)
  pictures <- vs_pictures(x)
  if (length(pictures) == 0L) {
    refuse("This result has nothing to draw.")
  }
  if (length(which) != 1L || is.null(pictures[which][[1L]])) {
    refuse("which must be one of ", paste(quoted(names(pictures)), collapse = ", "), ".")
  }
  draw_picture(pictures[[which]])
  invisible(x)
}

vs_pictures <- function(x) {
  require_result(x)
  .Call(c_picture_result, attr(x, "task"), core_fields(x, pictured = TRUE))
}

draw_picture <- function(picture) {
  keyed <- Filter(function(mark) nzchar(mark$key), picture$marks)
  lines_per_character <- 0.45
  old <- graphics::par(
    mar = c(
      if (length(keyed) > 0L) 5.5 else 4,
      lines_per_character * picture$left_margin + if (nzchar(picture$y$title)) 3 else 1.5,
      2.5, lines_per_character * picture$right_margin + 1
    ),
    xpd = NA
  )
  on.exit(graphics::par(old))
  graphics::plot.new()
  graphics::plot.window(picture$x$limits, picture$y$limits, xaxs = "i", yaxs = "i")
  draw_axis(1L, picture$x, 2.2)
  draw_axis(2L, picture$y, graphics::par("mar")[2L] - 1.3)
  graphics::title(picture$title, adj = 0, font.main = 1L)
  for (mark in picture$marks) draw_mark(mark)
  if (length(keyed) > 0L) draw_key(keyed)
}

draw_axis <- function(side, axis, title_line) {
  if (length(axis$ticks) > 0L) {
    graphics::axis(side, axis$ticks, axis$labels, las = 1L, cex.axis = 0.85, gap.axis = 0)
  }
  graphics::mtext(axis$title, side, title_line, cex = graphics::par("cex"))
}

point_shapes <- c(dot = 16L, ring = 1L, square = 15L, frame = 0L, box = 15L)
line_types <- c(line = 1L, segment = 1L, dashes = 2L, 0L * point_shapes)

ink_of <- function(mark) {
  colour <- if (nzchar(mark$colour)) mark$colour else graphics::par("fg")
  grDevices::adjustcolor(colour, mark$opacity)
}

draw_mark <- function(mark) {
  ink <- ink_of(mark)
  switch(mark$kind,
    line = graphics::lines(mark$x, mark$y, col = ink, lwd = 1.5),
    segment = ,
    dashes = graphics::segments(
      mark$x, mark$y, mark$x_end, mark$y_end,
      col = ink, lty = line_types[[mark$kind]], lwd = 1.5
    ),
    box = graphics::rect(mark$x, mark$y, mark$x_end, mark$y_end, col = ink, border = NA),
    text_after = graphics::text(mark$x, mark$y, mark$texts, pos = 4L, offset = 0.2, cex = 0.85),
    graphics::points(mark$x, mark$y, col = ink, pch = point_shapes[[mark$kind]])
  )
}

draw_key <- function(marks) {
  kinds <- vapply(marks, `[[`, "", "kind")
  graphics::legend(
    graphics::grconvertX(0.5, "nfc"), graphics::grconvertY(0, "nfc"),
    vapply(marks, `[[`, "", "key"),
    col = vapply(marks, ink_of, ""), pch = point_shapes[kinds], lty = line_types[kinds],
    ncol = min(length(marks), 3L), bty = "n", xjust = 0.5, yjust = 0, cex = 0.85
  )
}
