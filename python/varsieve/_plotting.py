"""Draws the core's pictures with matplotlib. The core has decided everything but the ink."""

from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.transforms import ScaledTranslation

MARKERS = {"dot": "o", "ring": "o", "square": "s", "frame": "s"}
INCHES_PER_LINE = 0.21


def draw(picture: dict[str, Any], ax: Axes | None) -> Axes:
    if ax is None:
        size = (7, 1.6 + INCHES_PER_LINE * picture["lines"])
        _, ax = plt.subplots(figsize=size, layout="constrained")
    for layer, mark in enumerate(picture["marks"]):
        draw_mark(
            ax,
            mark,
            {
                "color": mark["colour"] or mpl.rcParams["text.color"],
                "alpha": mark["opacity"],
                "zorder": layer + 2,
            },
        )
    x, y = picture["x"], picture["y"]
    ax.set_xticks(x["ticks"], map(plain, x["labels"]))
    ax.set_yticks(y["ticks"], map(plain, y["labels"]))
    ax.set(xlim=x["limits"], ylim=y["limits"], xlabel=x["title"], ylabel=y["title"])
    ax.set_title(picture["title"], loc="left")
    ax.spines[["top", "right"]].set_visible(False)
    keyed = [artist for artist in ax.get_children() if artist.get_gid()]
    if keyed:
        keys = [plain(str(artist.get_gid())) for artist in keyed]
        below = ax.transAxes + ScaledTranslation(0, -0.47, ax.figure.dpi_scale_trans)
        place: dict[str, Any] = {
            "loc": "upper center",
            "bbox_to_anchor": (0.5, 0),
            "bbox_transform": below,
        }
        ax.legend(keyed, keys, ncols=3, frameon=False, **place)
    return ax


def draw_mark(ax: Axes, mark: dict[str, Any], style: dict[str, Any]) -> None:
    kind, x, y = mark["kind"], mark["x"], mark["y"]
    if kind == "text_after":
        for at, text in zip(zip(x, y, strict=True), mark["texts"], strict=True):
            ax.annotate(
                plain(text),
                at,
                (3, 0),
                textcoords="offset points",
                va="center",
                annotation_clip=False,
                **style,
            )
        return
    style["gid"] = mark["key"]
    if kind == "line":
        ax.plot(x, y, **style)
    elif kind in MARKERS:
        fill = "none" if kind in ("ring", "frame") else "full"
        ax.plot(x, y, MARKERS[kind], markersize=5, fillstyle=fill, **style)
    elif kind == "box":
        corners = np.array(
            [[x, mark["x_end"], mark["x_end"], x], [y, y, mark["y_end"], mark["y_end"]]]
        )
        ax.add_collection(PolyCollection(list(corners.T), linewidth=0, **style))
    else:
        ends = np.array([[x, mark["x_end"]], [y, mark["y_end"]]])
        dashes = "dashed" if kind == "dashes" else "solid"
        ax.add_collection(LineCollection(list(ends.T), linestyle=dashes, **style))


def plain(text: str) -> str:
    """Between two dollar signs matplotlib would set mathematics."""
    return text.replace("$", r"\$")
