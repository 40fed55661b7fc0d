import os
import shelve
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, islice
from multiprocessing import get_context

import nbformat
import pytest
from cluster import dask_client
from nbclient import NotebookClient

from gameai.batch import run_tasks


@pytest.fixture
def threads():
    with ThreadPoolExecutor(2) as executor:
        yield executor


def test_by_default_a_lambda_runs_in_other_processes_and_prints_nothing(capfd):
    offset = 10
    results = list(run_tasks(lambda n: (n + offset, os.getpid()), range(600)))
    assert [n for n, _ in results] == list(range(10, 610))
    assert os.getpid() not in {pid for _, pid in results}
    assert capfd.readouterr() == ("", "")


def test_a_notebook_can_run_its_own_function():
    code = "from gameai.batch import run_tasks\ndef f(n): return -n\nlist(run_tasks(f, [1, 2]))"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    (output,) = NotebookClient(notebook).execute().cells[0].outputs
    assert output.data["text/plain"] == "[-1, -2]"


def test_results_keep_their_order_and_are_stored_as_they_finish(threads):
    second_saved = threading.Event()

    class Store(dict):
        def __setitem__(self, key, value):
            super().__setitem__(key, value)
            second_saved.set()

    def job(name):
        assert name == "second" or second_saved.wait(30)
        return name.upper()

    store = Store()
    results = run_tasks(job, ["first", "second"], executor=threads, store=store)
    assert list(results) == ["FIRST", "SECOND"]
    assert list(store) == ["second", "first"]


def test_endless_tasks_are_taken_only_a_little_ahead(threads):
    tasks = count()
    assert list(islice(run_tasks(abs, tasks, executor=threads, ahead=4), 10)) == list(range(10))
    assert next(tasks) <= 14


def test_a_run_that_fails_resumes_from_a_store_on_disk(threads, tmp_path):
    ran, broken = [], {3}

    def job(n):
        if n in broken:
            raise OSError("unplugged")
        ran.append(n)
        return n or None

    def run():
        with shelve.open(tmp_path / "finished") as store:
            return list(run_tasks(job, range(6), executor=threads, store=store, key=str, ahead=1))

    with pytest.raises(OSError, match="unplugged"):
        run()
    broken.clear()
    assert run() == run() == [None, 1, 2, 3, 4, 5]
    assert ran == list(range(6))


def test_an_error_in_a_worker_comes_in_its_turn_and_the_next_run_works():
    results = run_tasks(lambda n: 1 / n, [1, 0, 2])
    assert next(results) == 1
    with pytest.raises(ZeroDivisionError):
        next(results)
    assert list(run_tasks(abs, [-1])) == [1]


def test_stopping_early_cancels_the_tasks_that_have_not_begun():
    ran, carry_on = [], threading.Event()
    with ThreadPoolExecutor(1) as executor:
        job = lambda n: ran.append(n) or n == 0 or carry_on.wait(30)  # noqa: E731
        results = run_tasks(job, range(50), executor=executor)
        next(results)
        results.close()
        carry_on.set()
    assert len(ran) <= 2


def test_progress_counts_stored_tasks_too(threads, capsys):
    list(run_tasks(abs, range(3), executor=threads, progress=True, store={0: 0}))
    assert "3/3" in capsys.readouterr().err


def test_no_tasks_give_no_results():
    assert list(run_tasks(abs, [])) == []


def test_the_standard_process_pool_serves():
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        assert list(run_tasks(abs, [-1, -2], executor=executor)) == [1, 2]


def test_a_dask_cluster_serves():
    with dask_client() as client:
        tasks = [(abs, -n % 7) for n in range(30)]  # repeated, and shaped like Dask's own tasks
        results = run_tasks(lambda task: task[1], tasks, executor=client.get_executor(), ahead=8)
        assert list(results) == [n for _, n in tasks]
        with pytest.raises(TypeError, match="get_executor"):
            next(run_tasks(abs, [1], executor=client))


def test_no_room_for_tasks_is_refused():
    with pytest.raises(ValueError, match="1 or more"):
        next(run_tasks(abs, [1], ahead=0))
