"""A small Dask cluster on this computer alone, with no dashboard."""

from contextlib import contextmanager

from support import peer


@contextmanager
def dask_client():
    distributed = peer("distributed")
    status_pages = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": status_pages}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client
