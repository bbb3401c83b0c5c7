"""report, and the pictures of results."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
import varsieve
from matplotlib.axes import Axes


@pytest.fixture(autouse=True)
def _headless():
    plt.switch_backend("agg")
    yield
    plt.close("all")


def test_the_parts_of_a_report_are_results(plots):
    report = varsieve.report(plots, "crop")
    assert report.selected == report.inference.selected == ["rain", "soil"]
    assert report.selection.predict(plots) == pytest.approx(
        [row["fitted"] for row in report.residuals]
    )
    assert report.assessment.estimator == "cv"
    assert report.to_dict()["stability"]["resamples"] == 200
    assert "<svg" in report._repr_html_()


def test_every_picture_draws_with_odd_names(plots):
    table = plots.rename(columns={"rain": r"$\nosuch$", "wind": "_wind"})
    results = [
        varsieve.report(table, "crop"),
        varsieve.path(table, "crop"),
        varsieve.design(factors=5, runs=12),
    ]
    for result in results:
        for name, picture in result.pictures().items():
            axes = result.plot(name)
            axes.figure.canvas.draw()
            assert axes.get_title("left") == picture["title"]


def test_a_path_is_drawn_in_standard_units_on_the_axes_given(arrays):
    x, y = arrays
    path = varsieve.path(x * np.logspace(0, 7, 8), y)
    _, given = plt.subplots()
    assert isinstance(given, Axes)
    assert path.plot(ax=given) is given
    ends = sorted(line.get_ydata()[-1] for line in given.lines)
    assert [ends[0], ends[-1]] == pytest.approx([-1.5 * x[:, 3].std(), 2 * x[:, 0].std()], rel=0.01)
    with pytest.raises(ValueError, match="There are path"):
        path.plot("cv")


def test_a_page_replaces_only_a_page(arrays, tmp_path):
    (tmp_path / "data.csv").write_text("kept")
    with pytest.raises(FileExistsError):
        varsieve.select(*arrays).to_html(tmp_path / "data.csv")
    assert (
        "varsieve.select(data, y='y', max_size=2, seed=1)"
        in varsieve.select(*arrays, max_size=2).to_html()
    )
