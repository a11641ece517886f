"""A program for test_cluster.py: start a Ray, have the command join it, and kill a worker in mid-shard."""

import subprocess
import sys
import time
from contextlib import redirect_stdout, suppress
from pathlib import Path

import psutil
import ray


def writer_of_a_shard():
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if any(".shard-" in file.path for file in process.open_files()):
                return process
    return None


def main(output, *command):
    cluster = ray.init("local", num_cpus=1, include_dashboard=False, log_to_driver=False)
    try:
        job = subprocess.Popen(
            [*command, "--output", output, "--address", cluster.address_info["gcs_address"]]
        )
        while job.poll() is None:
            if any(Path(output).glob("shard-*")) and (worker := writer_of_a_shard()):
                worker.kill()
                print("killed", file=sys.__stdout__)
                break
            time.sleep(0.05)
        status = job.wait()
        print("cluster still up" if ray.get(ray.remote(lambda: True).remote()) else "", file=sys.__stdout__)
        return status
    finally:
        ray.shutdown()


if __name__ == "__main__":
    # Ray prints there too.
    with redirect_stdout(sys.stderr):
        sys.exit(main(*sys.argv[1:]))
