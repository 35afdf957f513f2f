"""Call each function that a Lua module can reach with extreme arguments. No call may raise, crash or run out of time.

    python -m scripts.benchmarks.fuzz_lua [--calls 200] [--seed 0]

Run it from the repository's root. The calls run in a worker, so a crash is traced to its call.
"""

import argparse
import sys

from ambigqa_evidence.runtime import start_workers
from tests.render.own_templates.extremes import faults_of, reachable_functions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--calls", type=int, default=200, help="of each function")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    tasks = [(function, arguments.calls, arguments.seed) for function in reachable_functions()]
    faults = 0
    with start_workers(2) as workers:
        for found in workers.map(faults_of, tasks):
            faults += len(found)
            print(*found, sep="\n", end="\n" * bool(found), flush=True)
    print(f"{faults} faults in {len(tasks) * arguments.calls:,} calls of {len(tasks)} functions")
    sys.exit(faults > 0)


if __name__ == "__main__":
    main()
