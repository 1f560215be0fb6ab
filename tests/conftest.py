import json
import os
import signal

import pytest
from chromium import chromium, open_tab, site  # noqa: F401
from engines.stand_ins import programs, scratch, server, vision  # noqa: F401
from hypothesis import settings
from screens import notice, screen  # noqa: F401

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# A run in the background starts with Ctrl-C ignored, which the commands under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def config_file(tmp_path, monkeypatch):
    """Keep the developer's own settings out of every test."""
    for name in list(os.environ):
        is_setting = name.startswith("ZEROVISION_") and not name.startswith("ZEROVISION_LIVE_")
        if is_setting or name == "AGENT_CHROME_PORT":
            monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    path = tmp_path / "config" / "zero-vision" / "config.json"
    path.parent.mkdir(parents=True)
    return path


@pytest.fixture
def configure(config_file):
    return lambda settings: config_file.write_text(json.dumps(settings))
