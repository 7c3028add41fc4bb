"""Fit a large CSV with the solution's `lm_chunked`, and compare with merely reading it.

    python benchmarks/big_file.py [--gigabytes 10] [--repeats 1] [--folder DIR]

The file goes in a temporary folder and is deleted afterwards. Each pass has a fresh process.
Fails if the fit is wrong, needs 500 MB, or takes over 1.2 times as long as reading. Unix only.
"""

import argparse
import multiprocessing
import resource
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from solutions.big_data.solution import lm_chunked

MAX_MEGABYTES = 500
MAX_RATIO = 1.2
ROWS = 43_000  # As in the lesson: about a megabyte of text.
PREDICTORS = ["km", "minutes", "passengers"]
TARIFF = np.array([3, 1.75, 0.4, 0])


class Pass(NamedTuple):
    seconds: float
    megabytes: float
    result: Any


def write(path: Path, size: int) -> None:
    """Formatting numbers is slow, so one block of the lesson's columns is written many times."""
    rng, n = np.random.default_rng(0), 100_000
    km = rng.gamma(2, 2.5, n).round(1)
    minutes = (2 + km * rng.uniform(1.2, 4, n)).round(1)
    trips = pd.DataFrame({"km": km, "minutes": minutes, "passengers": rng.integers(1, 5, n)})
    fare = TARIFF[0] + trips @ TARIFF[1:] + rng.normal(size=n)
    trips = trips.assign(service=rng.choice(["street", "app", "airport"], n), fare=fare.round(2))
    header, _, block = trips.to_csv(index=False).encode().partition(b"\n")
    with path.open("wb") as file:
        file.write(header + b"\n")
        while file.tell() < size:
            file.write(block)


def read(path: Path) -> int:
    with pd.read_csv(path, chunksize=ROWS) as tables:
        return sum(len(table) for table in tables)


def fit(path: Path) -> np.ndarray:
    with pd.read_csv(path, chunksize=ROWS) as tables:
        return lm_chunked((table[PREDICTORS], table["fare"]) for table in tables)


def measured(work: Callable[..., Any], *args: Any) -> Pass:
    start = time.perf_counter()
    result = work(*args)
    seconds = time.perf_counter() - start
    unit = 1 if sys.platform == "darwin" else 1024
    return Pass(seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6, result)


def in_fresh_process(work: Callable[..., Any], *args: Any) -> Pass:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measured, work, *args).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--gigabytes", type=float, default=10, help="the size of the file")
    parser.add_argument("--repeats", type=int, default=1, help="take the fastest of this many")
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir()))
    options = parser.parse_args()
    if not (options.gigabytes > 0 and options.repeats > 0 and options.folder.is_dir()):
        parser.error("--gigabytes and --repeats must be positive, and --folder must exist")
    if shutil.disk_usage(options.folder).free < 1.05e9 * options.gigabytes:
        parser.error(f"{options.folder} has too little free space. Choose another --folder")

    reads, fits = [], []
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        path = Path(folder) / "trips.csv"
        written = in_fresh_process(write, path, int(options.gigabytes * 1e9))
        print(f"wrote {path.stat().st_size / 1e9:.2f} GB in {written.seconds:.1f} s", flush=True)
        for _ in range(options.repeats):
            reads.append(in_fresh_process(read, path))
            fits.append(in_fresh_process(fit, path))

    reading, fitting = (min(one.seconds for one in passes) for passes in (reads, fits))
    read_peak, peak = (max(one.megabytes for one in passes) for passes in (reads, fits))
    ratio, beta = fitting / reading, fits[0].result
    print(f"reading     {reading:7.1f} s {read_peak:5.0f} MB   {reads[0].result:,} rows")
    print(f"lm_chunked  {fitting:7.1f} s {peak:5.0f} MB   {beta.round(3)}, true {TARIFF}")
    print(f"time ratio {ratio:.2f} (target: at most {MAX_RATIO})")
    print(f"peak resident memory {peak:.0f} MB (target: under {MAX_MEGABYTES})")
    met = np.allclose(beta, TARIFF, atol=0.05) and ratio <= MAX_RATIO and peak < MAX_MEGABYTES
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
