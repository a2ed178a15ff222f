"""How strong the bots are: python -m tools.strength [ID...]

All of it takes about an hour. The exit status is 1 if any bot misses its target.
"""

import os
import sys

from tools.benchmarks.timing import report

from . import boards, others, tricks

BATCHES = (boards, tricks, others)
HEAD = ("game", "an even share", "casual against random", "strong against casual")


def main(ids):
    bouts = [bout for batch in BATCHES for bout in batch.BOUTS if bout.id in ids or not ids]
    is_met = report((bout.row() for bout in bouts), HEAD)
    print("\nLuck alone decides:", ", ".join(id for batch in BATCHES for id in batch.LUCK), "\n")
    targets = [r for batch in BATCHES for id, r in batch.TARGETS.items() if id in ids or not ids]
    return report(row for rows in targets for row in rows()) and is_met


if __name__ == "__main__":
    os.environ["TQDM_DISABLE"] = "1"
    sys.exit(not main(sys.argv[1:]))
