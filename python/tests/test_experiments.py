import json

import numpy as np
import pandas as pd
import pytest
import varsieve

LEVELS = {"=heat": (150, 200), "time": (0.1, 0.3), "lid": ("off", "on")}


def fill_in(sheet, response):
    runs = pd.read_csv(sheet)
    noise = np.random.default_rng(0).normal(0, 0.1, len(runs))
    runs.assign(y=response(runs) + noise).to_csv(sheet, index=False)


def test_a_design_goes_back_into_select():
    plan = varsieve.design(factor=LEVELS, runs=16, interactions=True)
    runs = plan.to_frame("design")
    assert {name: tuple(sorted(set(runs[name]))) for name in runs} == LEVELS
    noise = np.random.default_rng(0).normal(0, 0.01, 16)
    runs["y"] = (runs["=heat"] - 175) * (runs["time"] - 0.2) + noise
    assert varsieve.select(runs, "y", interactions=True, max_size=1).selected == ["=heat:time"]


def test_the_log_determinant_is_numpys():
    plan = varsieve.design(9, 14)
    x = np.column_stack([np.ones(14), plan.to_frame("design")])
    assert plan.log_det == pytest.approx(np.linalg.slogdet(x.T @ x)[1])
    assert "9 factors in 14 runs" in repr(plan)
    json.dumps(plan.to_dict(), allow_nan=False)


def test_a_design_can_be_augmented_and_simulated():
    first = varsieve.design(5, 8)
    both = varsieve.design(runs=16, augment=first, interaction="x1:x2")
    assert both.design[:8] == first.design
    study = varsieve.simulate(design=both, method="lar", replicates=5)
    assert study.results[0]["runs"] == 16


def test_a_saved_sheet_has_no_formula_and_replaces_nothing(tmp_path):
    plan = varsieve.design(factor=LEVELS)
    plan.save(tmp_path / "runs.csv")
    assert (tmp_path / "runs.csv").read_text().startswith("'=heat,time,lid\n")
    with pytest.raises(FileExistsError):
        plan.save(tmp_path / "runs.csv")


def test_names_stay_text_in_html():
    assert "<q>" not in varsieve.design(factor=["<q>", "b", "c"], runs=4)._repr_html_()


def test_screening_in_a_folder(tmp_path):
    def response(runs):
        return 9 * runs.x2 + 7 * runs.x2 * runs.x9

    folder = tmp_path / "trial"
    assert varsieve.screen(folder, factors=12, signs="+").stage_planned == 1
    with pytest.raises(ValueError, match="run 1 of stage 1 has no usable result"):
        varsieve.screen(folder)
    fill_in(folder / "stage1.csv", response)
    assert {"x2", "x9"} <= set(varsieve.screen(folder).carried_factors)
    fill_in(folder / "stage2.csv", response)
    results = (folder / "stage2.csv").read_bytes()
    assert varsieve.screen(folder, increment=1).active == ["x2", "x2:x9"]
    with pytest.raises(FileExistsError):
        varsieve.screen(folder, stage=1)
    assert (folder / "stage2.csv").read_bytes() == results


@pytest.mark.usefixtures("ctrl_c_soon")
def test_an_interrupted_study_resumes_to_the_same_numbers(tmp_path):
    study = {"factors": 6, "runs": 16, "method": "lar", "threads": 1}
    state = tmp_path / "study.json"
    with pytest.raises(KeyboardInterrupt) as raised:
        varsieve.simulate(**study, replicates=1_000_000, state=state)
    count = raised.value.partial_result.results[0]["replicates"]
    saved = varsieve.simulate(**study, replicates=0, merge=state)
    assert saved.results[0]["replicates"] == count
    resumed = varsieve.simulate(**study, replicates=count + 20, state=state)
    assert resumed.results == varsieve.simulate(**study, replicates=count + 20).results


def test_another_file_is_not_taken_for_a_state(tmp_path):
    (tmp_path / "data.csv").write_text("a,y\n1,2\n")
    with pytest.raises(ValueError, match="not a file that varsieve saved"):
        varsieve.simulate(6, state=tmp_path / "data.csv")
    assert (tmp_path / "data.csv").read_text() == "a,y\n1,2\n"
