"""A function mapped over tasks by a pool of Ray Data actors."""

import logging
import math
import os
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

if TYPE_CHECKING:
    from pyarrow import Table

Task = TypeVar("Task")


@contextmanager
def connected(address: str | None, cpus: int | None) -> Iterator[None]:
    """Join the cluster at `address`, or run a local Ray with `cpus` for as long as this lasts."""
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    if address is None:
        # On Linux too, this keeps Ray on loopback. It is read when Ray is imported.
        os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    import ray

    local: dict[str, Any] = {} if address else {"num_cpus": cpus, "include_dashboard": False}
    try:
        try:
            ray.init(address or "local", logging_level=logging.ERROR, log_to_driver=False, **local)
        except (ConnectionError, RuntimeError, ValueError) as error:
            if address is None:
                raise
            raise ValueError(
                f"--address: cannot join a Ray cluster at {address} ({error}). Check it with `ray status`."
            ) from None
        # Ray prints its news of dead workers on standard output.
        with redirect_stdout(sys.stderr):
            yield
    finally:
        ray.shutdown()


def map_on_actors(
    make_function: Callable[[], Callable[[Task], int]],
    tasks: Sequence[Task],
    workers: int | None,
    *,
    gpu: bool,
) -> Iterator[int]:
    """The results, in any order. Each actor makes the function once, and a dead actor's task is run again."""
    import ray
    import ray.data

    context = ray.data.DataContext.get_current()
    context.enable_progress_bars = context.print_on_execution_start = False
    logging.getLogger("ray.data").setLevel(logging.CRITICAL)
    available = int(ray.cluster_resources().get("GPU" if gpu else "CPU", 0))
    if gpu and not available:
        raise ValueError("--gpu: Ray finds no GPU. Join a cluster that has one, or leave --gpu out.")
    size = min(workers or available or 1, len(tasks))
    # One task at a time, so that none waits behind a slow one while another actor is idle.
    pool = ray.data.ActorPoolStrategy(size=size, max_tasks_in_flight_per_actor=1)
    items = ray.data.from_items(
        [{"task": pickle.dumps(task)} for task in tasks], override_num_blocks=len(tasks)
    )
    results = items.map_batches(
        _Actor,
        fn_constructor_args=[make_function],
        batch_size=1,
        batch_format="pyarrow",
        compute=pool,
        num_cpus=1,
        num_gpus=gpu_share(size, available) if gpu else 0,
    )
    try:
        for batch in results.iter_batches(batch_size=None, batch_format="pyarrow", prefetch_batches=0):
            for row in cast("Table", batch).to_pylist():
                if row["error"]:
                    raise ValueError(row["error"])
                yield row["result"]
    except ray.exceptions.RayActorError as error:
        raise ChildProcessError(
            "Ray's workers cannot start. Check that every machine has this version of spacy-sadp. "
            f"Finished shards are kept. Ray says:\n{error}"
        ) from None


def gpu_share(workers: int, gpus: int) -> float:
    """Ray packs actors onto a GPU until their shares fill it, and counts in ten-thousandths."""
    return 10_000 // math.ceil(workers / gpus) / 10_000


class _Actor(Generic[Task]):
    def __init__(self, make_function: Callable[[], Callable[[Task], int]]) -> None:
        self._make_function = make_function
        self._function: Callable[[Task], int] | None = None

    def __call__(self, batch: "Table") -> dict[str, list[int] | list[str]]:
        """A user's error travels as data, since Ray would bury its message in tracebacks."""
        try:
            self._function = self._function or self._make_function()
            results = [self._function(pickle.loads(task)) for task in batch["task"].to_pylist()]
        except (ValueError, OSError) as error:
            return {"result": [0], "error": [str(error).encode("utf-8", "backslashreplace").decode()]}
        return {"result": results, "error": [""] * len(results)}
