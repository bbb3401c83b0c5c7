"""Times one study on one Dask worker and on two. Prints JSON for `scale_groups`."""

import json
import time
from typing import Any

import varsieve
from distributed import Client, LocalCluster


def time_on(workers: int) -> tuple[float, float, Any]:
    """Elapsed seconds, the workers' CPU seconds, and the result."""
    cluster = LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address=None,
    )
    with cluster, Client(cluster) as client:
        varsieve.simulate(10, method="lasso", replicates=2, client=client)  # Loads the package.
        before, start = client.run(time.process_time), time.perf_counter()
        study = varsieve.simulate(15, replicates=20_000, client=client)
        elapsed = time.perf_counter() - start
        cpu = sum(client.run(time.process_time).values()) - sum(before.values())
    return elapsed, cpu, study.to_dict()


if __name__ == "__main__":
    runs = [time_on(workers) for workers in (1, 2)]
    print(json.dumps([(elapsed, cpu, result == runs[0][2]) for elapsed, cpu, result in runs]))
