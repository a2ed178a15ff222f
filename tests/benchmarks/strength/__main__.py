import os
import sys
from importlib import import_module

BATCHES = ("boards", "tricks", "others")


def show(*cells):
    *words, met = cells
    print("|", " | ".join(words), "|", "yes" if met else "**no**", "|", flush=True)


def main(ids):
    os.environ["TQDM_DISABLE"] = "1"
    batches = [import_module(f"{__package__}.{name}") for name in BATCHES]
    print("| game | an even share | casual against random | strong against casual | met |")
    print("|---|---|---|---|---|")
    for bout in (bout for batch in batches for bout in batch.BOUTS):
        if bout.id in ids or not ids:
            show(*bout.row())
    print("\nLuck alone decides:", ", ".join(id for batch in batches for id in batch.LUCK))
    print("\n| work | measured | target | met |\n|---|---|---|---|")
    for id, rows in (target for batch in batches for target in batch.TARGETS.items()):
        for row in rows() if id in ids or not ids else ():
            show(*row)


if __name__ == "__main__":
    main(sys.argv[1:])
