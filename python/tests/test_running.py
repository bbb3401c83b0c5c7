"""Long work: Ctrl-C, progress, threads and forks."""

import io
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import varsieve


def long_search(seconds):
    """Exact search among 150 columns of noise, which only the limit ends."""
    cells = np.random.default_rng(0).normal(size=(400, 151))
    x, y = cells[:, 1:], cells[:, 0]
    return varsieve.select(x, y, method="exact", criterion="aic", threads=2, time_limit=seconds)


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.usefixtures("ctrl_c_soon")
def test_ctrl_c_raises_with_the_best_model_so_far():
    with pytest.raises(KeyboardInterrupt) as caught:
        long_search(30)
    partial = caught.value.partial_result
    assert not partial.proved_best
    assert "interrupted" in [note["code"] for note in partial.notes]


def test_ctrl_c_while_progress_is_drawn_stops_the_search(monkeypatch):
    class Interrupted(Terminal):
        def write(self, text):
            if "%" in text:
                raise KeyboardInterrupt

    monkeypatch.setattr(sys, "stderr", Interrupted())
    with pytest.raises(KeyboardInterrupt) as caught:
        long_search(30)
    assert "interrupted" in [note["code"] for note in caught.value.partial_result.notes]


@pytest.mark.parametrize("place", ["terminal", "notebook", "file"])
def test_progress_shows_only_on_long_work_that_someone_watches(monkeypatch, arrays, place):
    screen = Terminal() if place == "terminal" else io.StringIO()
    monkeypatch.setattr(sys, "stderr", screen)
    if place == "notebook":
        monkeypatch.setitem(sys.modules, "ipykernel", None)
    varsieve.select(*arrays)
    assert screen.getvalue() == ""
    long_search(1)
    assert ("%" in screen.getvalue()) == (place != "file")
    assert screen.getvalue().endswith(" \r") == (place != "file")


def test_threads_may_call_at_once(plots):
    frame = plots.assign(soil=plots.soil + "\u00e9")  # Makes the core call back for Unicode.
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: varsieve.select(frame, "crop").to_dict(), range(40)))
    assert results == [varsieve.select(frame, "crop").to_dict()] * 40


def test_threads_work_before_and_after_a_fork(fresh_python):
    printed = fresh_python("""
        import multiprocessing, numpy, varsieve

        x = numpy.random.default_rng(0).normal(size=(20_000, 30))

        def search():
            return varsieve.select(x[:, 1:], x[:, :3].sum(axis=1), threads=2)

        before = search()
        with multiprocessing.get_context("fork").Pool(1) as pool:
            print(pool.apply(search).to_dict() == before.to_dict())
    """)
    assert printed == "True\n"


def test_python_exits_cleanly_while_a_daemon_thread_searches(fresh_python):
    printed = fresh_python("""
        import numpy, threading, varsieve

        x = numpy.random.default_rng(0).normal(size=(400, 151))
        options = {"y": "x1", "method": "exact", "criterion": "aic", "threads": 2}
        search = threading.Thread(target=varsieve.select, args=[x], kwargs=options, daemon=True)
        search.start()
        search.join(0.3)
        print(search.is_alive())
    """)
    assert printed == "True\n"


def test_arrays_load_no_other_library(fresh_python):
    printed = fresh_python("""
        import sys, varsieve

        x = [[1], [2], [3], [4], [5]]
        varsieve.select(x, [1, 2, 3, 4, 6]).predict(x)
        print(*{"narwhals", "pandas", "scipy", "sklearn"} & set(sys.modules))
    """)
    assert printed == "\n"
