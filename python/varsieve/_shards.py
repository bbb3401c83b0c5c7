"""Replicated work, spread over the workers of a Dask client."""

from functools import partial
from typing import Any

from varsieve._columns import Block
from varsieve._running import run


def run_shards(
    client: Any, task: str, blocks: list[Block], options: dict[str, Any], elsewhere: list[Any]
) -> list[dict[str, Any]]:
    """The saved state of each shard. There is one for each thread of the workers."""
    count = max(1, sum(client.nthreads().values()))
    # The data travel in the tasks. Scattered data would be lost with a worker.
    work = partial(
        _run_shard, task, blocks, options | {"threads": options["threads"] or 1}, elsewhere
    )
    futures = client.map(work, [f"{shard + 1}/{count}" for shard in range(count)], pure=False)
    try:
        return list(client.gather(futures))
    finally:
        client.cancel(futures)


def _run_shard(
    task: str, blocks: list[Block], options: dict[str, Any], elsewhere: list[Any], shard: str
) -> dict[str, Any]:
    states: list[dict[str, Any]] = []
    handed = {"shard": shard, "elsewhere": elsewhere}
    result = run(task, blocks, options, dict, handed, checkpoint=states.append)
    # A study gives its state to the checkpoint, and a shard of an assessment returns it.
    return states[-1] if states else result
