"""An ordered `map` over worker processes.

The standard pools hang when a worker is killed at the wrong moment, and cannot be stopped in mid-task. Here
each worker has a pipe of its own and one task at a time, so its death is the end of that pipe.
"""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.context import DefaultContext, SpawnContext
from typing import Generic, TypeVar

from ..writing import termination_as_exit

Task = TypeVar("Task")
Result = TypeVar("Result")

_ONE_THREAD = {
    **dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1"),
    "TOKENIZERS_PARALLELISM": "false",
}
# For each worker, how many results may wait behind one slow task.
_AHEAD = 8


@contextmanager
def mapper(
    make_function: Callable[[], Callable[[Task], Result]], count: int | None
) -> Iterator[Callable[[Iterable[Task]], Iterator[Result]]]:
    """A `map` of the function that each of `count` workers makes, or with no count this process."""
    if count is None:
        yield partial(map, make_function())
        return
    # Neither torch's threads nor CUDA survive a fork.
    context = (
        multiprocessing.get_context("spawn") if "torch" in sys.modules else multiprocessing.get_context()
    )
    workers: list[_Worker[Task, Result]] = []
    with termination_as_exit():
        try:
            with _interrupts_ignored():
                workers.extend(_Worker(context, make_function) for _ in range(count))
            for worker in workers:
                _unwrapped(worker.receive())
            yield partial(_in_order, workers)
        finally:
            for worker in workers:
                worker.stop()


def use_one_thread() -> None:
    os.environ.update(_ONE_THREAD)
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)


class _Worker(Generic[Task, Result]):
    def __init__(
        self, context: DefaultContext | SpawnContext, make_function: Callable[[], Callable[[Task], Result]]
    ) -> None:
        self.pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, make_function), daemon=True)
        self._process.start()
        far_end.close()

    def send(self, task: Task) -> None:
        # If the worker is gone, `receive` says so.
        with suppress(OSError):
            self.pipe.send(task)

    def receive(self) -> Result | Exception:
        try:
            return self.pipe.recv()
        except (EOFError, OSError):
            self._process.join(5)
            code = self._process.exitcode or 0
            how = f"was killed by signal {-code}" if code < 0 else f"ended with status {code}"
            raise ChildProcessError(
                f"--workers: process {self._process.pid} {how}. If memory ran out, use fewer workers."
            ) from None

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _in_order(workers: list[_Worker[Task, Result]], tasks: Iterable[Task]) -> Iterator[Result]:
    """An error, from a task or from reading one, is raised after all earlier results, as `map` would."""
    waiting = enumerate(_until_error(tasks))
    upcoming = next(waiting, None)
    idle = list(workers)
    busy: dict[Connection, tuple[_Worker[Task, Result], int]] = {}
    results: dict[int, Result | Exception] = {}
    due = 0
    while upcoming or busy or results:
        if upcoming and idle and len(busy) + len(results) < _AHEAD * len(workers):
            number, task = upcoming
            if isinstance(task, Exception):
                results[number] = task
            else:
                worker = idle.pop()
                worker.send(task)
                busy[worker.pipe] = worker, number
            upcoming = next(waiting, None)
        elif due in results:
            yield _unwrapped(results.pop(due))
            due += 1
        else:
            for pipe in busy.keys() & wait(busy):
                worker, number = busy.pop(pipe)
                results[number] = worker.receive()
                idle.append(worker)


def _until_error(tasks: Iterable[Task]) -> Iterator[Task | Exception]:
    try:
        yield from tasks
    except Exception as error:
        yield error


def _unwrapped(result: Result | Exception) -> Result:
    if isinstance(result, Exception):
        raise result
    return result


def _serve(pipe: Connection, make_function: Callable[[], Callable[[Task], Result]]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    use_one_thread()
    with suppress(EOFError, ConnectionError):
        function = _attempt(make_function)
        pipe.send(function if isinstance(function, Exception) else None)
        while True:
            task = pipe.recv()
            pipe.send(function if isinstance(function, Exception) else _attempt(partial(function, task)))


def _attempt(function: Callable[[], Result]) -> Result | Exception:
    """The result, or an error of a kind that is sure to survive pickling."""
    try:
        return function()
    except (ValueError, OSError) as error:
        return ValueError(str(error))
    except Exception:
        return RuntimeError(f"A worker failed.\n{traceback.format_exc()}")


def _end_with_parent() -> None:
    """For a parent that is killed outright, and so cannot stop its workers."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    """Ctrl-C reaches the whole process group. Workers inherit this, so they ignore it from the start."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
