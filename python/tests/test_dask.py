"""On a local cluster of worker processes. Every part of it listens on 127.0.0.1 alone."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
import varsieve
from distributed import Client, LocalCluster


@pytest.fixture(scope="module")
def client():
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address=None,
        # Even without a dashboard, the scheduler serves a few pages of plain HTTP.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address=None,
    )
    with cluster, Client(cluster) as client:
        yield client


@pytest.fixture
def table():
    random = np.random.default_rng(4)
    table = pd.DataFrame(random.normal(size=(1000, 4)) + 1e6, columns=list("abcd"))
    table["soil"] = np.repeat(["sand", "loam", "clay", "peat"], 250)
    table["y"] = table.a - table.c + (table.soil == "peat") + random.normal(size=1000)
    table.loc[::31, "d"] = np.nan
    return table


def with_a_worker_killed(client, work):
    """What `work` returns when a worker is killed while both are in the middle of tasks."""
    client.wait_for_workers(2, timeout=60)
    processes = client.run(os.getpid)
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(work)
        while not all(client.processing().values()):
            assert not running.done(), running.result()
            time.sleep(0.002)
        os.kill(min(processes.values()), signal.SIGKILL)
        return running.result(timeout=120)


def test_a_data_frame_gives_the_answer_of_the_table(client, table):
    frame = dd.from_pandas(table, npartitions=11)
    wanted = varsieve.select(table, "y", method="lasso", criterion="cv")
    found = varsieve.select(frame, "y", method="lasso", criterion="cv")
    assert found.coefficients == pytest.approx(wanted.coefficients, rel=1e-6)
    assert [p["error"] for p in found.cv] == pytest.approx([p["error"] for p in wanted.cv])
    rest = frame[frame.soil != "sand"]  # Its first partitions are empty.
    found = varsieve.select(rest.drop(columns="y"), rest.y)
    assert found.rss == pytest.approx(varsieve.select(table[250:], "y").rss)


def test_an_array_gives_the_path_of_the_table(client, arrays):
    x, y = arrays
    for response in (y, da.from_array(y, 7)):
        found = varsieve.path(da.from_array(x, (25, 3)), response)
        assert found.rss == pytest.approx(varsieve.path(x, y).rss)


def test_a_logistic_model_collects_the_rows_unless_they_would_not_fit(client, arrays):
    x, y = arrays[0], arrays[1] + arrays[0][:, 5] > 1
    assert varsieve.select(da.from_array(x, 20), y).selected == varsieve.select(x, y).selected
    huge = da.zeros((10**9, 1000), chunks=(10**8, 1000))
    with pytest.raises(ValueError, match=r"logistic.* about 29802.3 GiB"):
        varsieve.select(huge, "x1", family="binomial")


def test_resamples_give_the_same_numbers(client, table):
    for options in ({"method": ["lasso", "forward"]}, {"resample": "bootstrap", "repeats": 9}):
        wanted = varsieve.assess(table, "y", **options).to_dict()
        assert varsieve.assess(table, "y", client=client, **options).to_dict() == wanted


def test_a_study_resumes_on_the_cluster(client, tmp_path):
    study = {"factors": 6, "method": "stepwise", "state": tmp_path / "study.json"}
    varsieve.simulate(**study, replicates=7)
    found = varsieve.simulate(**study, replicates=20, client=client)
    assert found.to_dict() == varsieve.simulate(6, method="stepwise", replicates=20).to_dict()


def test_losing_a_worker_changes_no_study(client):
    study = {"factors": 10, "method": "lasso", "replicates": 1500}
    found = with_a_worker_killed(client, lambda: varsieve.simulate(**study, client=client))
    assert found.to_dict() == varsieve.simulate(**study).to_dict()


def test_losing_a_worker_changes_no_selection(client):
    x = da.random.default_rng(5).normal(size=(400_000, 10), chunks=(20_000, 10))

    def select():
        return varsieve.select(x[:, 1:], x[:, 0] + x[:, 2]).to_dict()

    assert with_a_worker_killed(client, select) == select()
