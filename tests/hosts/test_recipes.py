"""The shipped recipes and skill."""

import json
import re
import tomllib
from pathlib import Path

import yaml

from zero_vision.cli.mcp import command
from zero_vision.mcp.tools import TOOLS
from zero_vision.mcp.tools.ocr_image import IMAGE_SECONDS

ROOT = Path(__file__).parents[2]
PATCH = ROOT / "integrations/dsh/cordis.patch.yml"


def text(name):
    return (ROOT / name).read_text("utf-8")


def test_each_recipe_starts_the_server_within_its_hosts_limits():
    dsh = yaml.load(text(PATCH), yaml.BaseLoader)[0]["insert"][0]["config"]
    codex = tomllib.loads(text("integrations/codex/config.toml"))["mcp_servers"]["zrv"]
    cursor = json.loads(text("integrations/cursor/mcp.json"))["mcpServers"]["zrv"]
    for recipe, most in ((dsh, 8192), (codex, 10_000), (cursor, 24_000)):
        assert [recipe["command"], recipe["args"][0]] == ["zrv", "mcp"]
        assert command.make_context("mcp", recipe["args"][1:]).params["max_chars"] <= most
    assert min(int(dsh["toolCallTimeoutMs"]) / 1000, codex["tool_timeout_sec"]) > IMAGE_SECONDS


def test_the_skill_and_the_manual_name_what_exists():
    names = {*TOOLS, *(name for tool in TOOLS.values() for name in tool.schema["properties"])}
    _, head, skill = text("integrations/skills/zero-vision/SKILL.md").split("---\n", 2)
    assert yaml.safe_load(head)["name"] == "zero-vision"
    assert set(TOOLS) <= set(re.findall(r"`(\w+)`", skill)) <= names | {"zrv"}
    assert names <= set(re.findall(r"`(\w+)`", text("docs/mcp.md")))
