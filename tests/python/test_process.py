"""Logging, signals, threads, memory and the interpreter's exit."""

import logging
import os
import signal
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import wilsoncg as w
from conftest import PLACES

START = """
import gc, threading, wilsoncg as w
place = dict(backend="compute", correction="gpu")
gauge = w.GaugeField.random((2, 2, 2, 4)).stout(0.1, **place)
solver = w.Solver(gauge, w.Action.staggered(0.5), **place)
quark = solver.apply(w.Quark.point(gauge.lattice(), 1))
chain = w.Chain.heat_bath(gauge, 6.0, backend="cpu")
"""


def run_python(code):
    command = [sys.executable, "-c", START + textwrap.dedent(code)]
    # On so few sites, threads would only wait for each other.
    alone = {**os.environ, "OMP_NUM_THREADS": "1", "LP_NUM_THREADS": "0"}
    done = subprocess.run(command, capture_output=True, text=True, timeout=200, env=alone)
    assert done.returncode == 0, done.stderr
    return done.stdout


def staggered(gauge, **options):
    return w.Solver(gauge, w.Action.staggered(0.5), **options), w.Quark.point(gauge.lattice(), 1)


def test_messages_go_through_logging(gauge, caplog):
    solver, b = staggered(gauge, backend="cpu")
    solver.solve(b)
    assert not caplog.records
    with caplog.at_level(logging.DEBUG, "wilsoncg"):
        solver.solve(b)
    assert "true residual" in caplog.text


def test_ctrl_c_ends_a_call_and_leaves_its_object_usable(gauge):
    def interrupt(*_):
        raise KeyboardInterrupt

    chain = w.Chain.heat_bath(gauge, 6.0, backend="cpu")
    before = signal.signal(signal.SIGALRM, interrupt)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    with pytest.raises(KeyboardInterrupt):
        chain.advance(10**9)
    signal.signal(signal.SIGALRM, before)
    again = w.Chain.heat_bath(gauge, 6.0, backend="cpu").advance(chain.steps() + 1)
    assert chain.advance()["plaquette"] == again["plaquette"][-1]


def test_a_solver_survives_an_exception_in_mid_solve(gauge, place, caplog):
    class Raising(logging.Handler):
        def emit(self, record):
            raise KeyboardInterrupt

    solver, b = staggered(gauge, **place)
    expected = solver.solve(b).x
    logger, handler = logging.getLogger("wilsoncg"), Raising()
    logger.addHandler(handler)
    with caplog.at_level(logging.DEBUG, "wilsoncg"), pytest.raises(KeyboardInterrupt):
        solver.solve(b)
    logger.removeHandler(handler)
    np.testing.assert_array_equal(solver.solve(b).x, expected)


def test_threads_share_a_solver_and_drop_its_fields_while_it_logs(gauge, caplog):
    solver, b = staggered(gauge, **PLACES["compute"])

    def work(_):
        return (solver.apply(solver.solve(b).x) - b).norm()

    with caplog.at_level(logging.DEBUG, "wilsoncg"), ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(work, range(24)))) == 1


def test_a_field_outlives_its_solver_and_cycles_last_until_the_exit():
    code = """
        del solver, gauge
        gc.collect()
        print(quark.numpy().shape)
        cycle = [quark, 2 * quark]
        cycle.append(cycle)
    """
    assert run_python(code) == "(4, 2, 2, 2, 1, 3)\n"


def test_the_exit_does_not_mind_threads_in_the_library():
    code = """
        def solve_for_ever():
            while True:
                solver.apply(solver.solve(quark).x)
                solved.set()
        solved = threading.Event()
        threading.Thread(target=solve_for_ever, daemon=True).start()
        threading.Thread(target=chain.advance, args=[10**9], daemon=True).start()
        solved.wait()
        while chain.steps() == 0:
            pass
        print("without the GIL")
    """
    assert run_python(code) == "without the GIL\n"


def test_a_forked_child_is_told_what_to_do():
    code = """
        import os
        if os.fork() == 0:
            try:
                quark.norm()
            except w.ResourceError as error:
                print(error, flush=True)
            os._exit(0)
        os.wait()
    """
    assert "spawn" in run_python(code)


@pytest.mark.slow
def test_a_thousand_solves_leak_nothing():
    """Mesa's textures are the host's memory, so this counts the device's too."""
    code = """
        import ctypes, numpy
        class Heap(ctypes.Structure):
            _fields_ = [("counts", ctypes.c_size_t * 10)]
        mallinfo = ctypes.CDLL(None).mallinfo2
        mallinfo.restype = Heap
        def in_use_after_ten_solves(place):
            solver = w.Solver(gauge, w.Action.staggered(50), tol=1e-3, **place)
            for _ in range(10):
                solver.apply(solver.solve(quark.numpy()).x).norm()
            counts = mallinfo().counts
            return counts[4] + counts[7]
        for place in [dict(backend="cpu"), dict(backend="fragment"), place,
                      dict(place, check="device")]:
            in_use = [in_use_after_ten_solves(place) for _ in range(240)]
            # A cache of passes fills and empties, so these are its low points, 400 solves apart.
            # Mesa takes one more buffer at some time; a leak would show in every interval.
            lows = numpy.reshape(in_use, (6, 40)).min(axis=1)
            print(int(numpy.median(numpy.diff(lows)) * 1000 / 400))
    """
    growths = [int(line) for line in run_python(code).split()]
    # One vector for each solve would be 1.5 MB.
    assert len(growths) == 4 and max(growths) < 150_000
