"""Real agent hosts, in a home of their own, whose every address is the stand-in on loopback."""

import os
from pathlib import Path

import pytest
from engines.stand_ins import picture
from support import ZRV

PROGRAMS = Path(__file__).parent / "node_modules" / ".bin"


@pytest.fixture(scope="session")
def hosts_path():
    """A PATH with zrv, the hosts, and the Node.js that dsh needs."""
    if not (PROGRAMS / "dsh").exists() or os.name != "posix":
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("the hosts are not installed; run `npm install` in tests/hosts")
    return os.pathsep.join([str(Path(ZRV).parent), str(PROGRAMS), os.environ["PATH"]])


@pytest.fixture
def host_env(hosts_path, tmp_path, config_file):
    return {
        "PATH": hosts_path,
        "HOME": str(tmp_path),
        "XDG_CONFIG_HOME": str(config_file.parents[1]),
    }


@pytest.fixture
def hello(tmp_path):
    (tmp_path / "work").mkdir()
    picture().save(path := tmp_path / "work" / "hello.png")
    return path
