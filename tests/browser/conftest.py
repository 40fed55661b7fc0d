import pytest
from jupyter_lab import CHROMIUM, open_lab
from support import require


@pytest.fixture(scope="module", autouse=True)
def chromium():
    require(CHROMIUM, "no Chromium on PATH: install it, or set GAMEAI_CHROMIUM to its path")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with open_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(server):
    yield server
    errors, server.errors[:] = list(server.errors), []
    assert errors == []
