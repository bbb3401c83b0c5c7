"""A quick version of the calibration study in the benchmarks."""

import itertools

import pytest

from benchmarks import calibration as study


@pytest.mark.parametrize("label", study.EXACT_ROUTES)
def test_exact_routes_err_at_the_nominal_rate(label):
    rejections, misses = study.Rate(), study.Rate()
    for signal, known in itertools.product((False, True), repeat=2):
        if study.is_exact(label, signal, known):
            rejected, missed = study.calibrate_route(label, signal, known, runs=120)
            rejections.runs += rejected.runs
            misses.runs += missed.runs
    assert misses.count > 300
    assert abs(rejections.excess) < 3.3
    assert abs(misses.excess) < 3.3


def test_the_naive_first_step_rejects_39_percent_and_ours_5():
    options = {"steps": 1, "sigma": 1, "naive": True}
    shares = study.null_rejections(study.Scene(100, 10, correlation=0), options, 2000, seed=1)
    assert shares["p_naive_invalid"][0] == pytest.approx(0.39, abs=0.03)
    assert shares["p_value"][0] == pytest.approx(0.05, abs=0.015)
