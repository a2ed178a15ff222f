"""What the benchmarks share. A row is (work, measured, target, met)."""

import json
import subprocess
import sys
from time import process_time

from tests.browser.lab import ROOT

# In megabytes. `getrusage` would count the memory of the parent from which a process was forked.
PEAK = "int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) // 1024"


def seconds(work, repeats=3):
    """The processor time of the best of a few runs."""
    times = []
    for _ in range(repeats):
        began = process_time()
        work()
        times.append(process_time() - began)
    return min(times)


def rate(work, least=1.0):
    """Things a second, where `work()` returns how many it did."""
    began, done = process_time(), 0
    while process_time() - began < least:
        done += work()
    return done / (process_time() - began)


def rate_row(work, ours, peer, theirs, target):
    measured = f"{ours:,.0f}/s, {ours / theirs:.1f}× {peer}"
    return work, measured, f"{target:g}×", ours >= target * theirs


def in_new_process(code, setup=""):
    """(seconds, peak megabytes) of some code in a new process. The set-up is not timed."""
    program = f"""
import json, time
{setup}
began = time.process_time()
{code}
print(json.dumps([time.process_time() - began, {PEAK}]))
"""
    output = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    return json.loads(output.splitlines()[-1])
