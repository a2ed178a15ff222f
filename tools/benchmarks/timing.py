"""What the benchmarks share. A row is (work, measured, target, met)."""

import json
import subprocess
import sys
from time import process_time

from tests.browser.lab import ROOT

# In megabytes. `getrusage` would count the memory of the parent from which a process was forked.
PEAK = "int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) // 1024"


TURNS = 6  # the two sides take turns, so that a slow spell of the machine falls on both
SECONDS = 0.25


def rates(*sides):
    """Each side does a batch of work and returns its size. Gives each one's best rate."""
    best = [0.0] * len(sides)
    for work in sides:
        work()  # tables and caches fill
    for _ in range(TURNS):
        for index, work in enumerate(sides):
            done, start = 0, process_time()
            while (spent := process_time() - start) < SECONDS:
                done += work()
            best[index] = max(best[index], done / spent)
    return best


def rate_row(work, ours, peer, theirs, target):
    measured = f"{ours:,.0f}/s, {ours / theirs:.2f}× {peer}"
    return work, measured, f"{target:g}×", ours >= target * theirs


def report(rows, head=("work", "measured", "target")):
    """Print a Markdown table, and say whether every target was met."""
    print("|", " | ".join(head), "| met |\n" + "|---" * (len(head) + 1) + "|")
    is_all_met = True
    for *cells, met in rows:
        print("|", " | ".join(cells), "|", "yes" if met else "**no**", "|", flush=True)
        is_all_met &= bool(met)
    return is_all_met


def in_new_process(code, setup="", folder=ROOT):
    """(seconds, peak megabytes) of some code in a new process. The set-up is not timed."""
    program = f"""
import json, time
{setup}
began = time.process_time()
{code}
print(json.dumps([time.process_time() - began, {PEAK}]))
"""
    output = subprocess.check_output([sys.executable, "-c", program], cwd=folder, text=True)
    return json.loads(output.splitlines()[-1])
