"""Who may choose the cloud, and what is not paid for twice. The model is a loopback stand-in."""

import base64
from pathlib import Path

import pytest
from chromium import eventually
from engines.stand_ins import KEY, chat, cloud, failure, is_gone
from mcp_client import hosting, text_of


@pytest.mark.parametrize("tool", ["ocr_image", "ocr_video", "see", "peek_page"])
def test_the_model_cannot_choose_the_cloud(host, server, configure, config_file, hello, tool):
    configure(cloud(server))
    target = {"see": {"file_path": hello}, "peek_page": {"ocrOpaque": True}}
    message = host.error(tool, engine="cloud-vlm", **target.get(tool, {"path": hello}))
    assert f"`mcp.allowCloud` to true in {config_file}" in message and not server.received


@pytest.mark.parametrize(
    ("settings", "image_allowed"),
    [
        ({"mcp": {"allowCloud": True}}, True),
        ({"engine": "cloud-vlm"}, True),
        ({"see": {"engine": "cloud-vlm"}}, False),
    ],
)
def test_the_user_can(host, server, configure, hello, settings, image_allowed):
    configure(cloud(server) | settings)
    server.replies = [chat("A greeting")]
    assert "A greeting" in host.text("see", file_path=hello, engine="cloud-vlm")
    asked = host.begin("ocr_image", path=hello, engine="cloud-vlm", prompt="What is it?").result()
    assert text_of(asked, not image_allowed).startswith("A greeting" if image_allowed else "CLOUD")
    assert len(server.received) == 1 + image_allowed


def test_the_environment_is_the_users_choice_too(server, configure, hello):
    configure(cloud(server))
    server.replies = [chat("A greeting")]
    with hosting(env={"ZEROVISION_ENGINE": "cloud-vlm"}) as host:
        assert host.json("ocr_image", path=hello, engine="cloud-vlm")["text"] == "A greeting"
        assert host.stderr().startswith("engine=cloud-vlm model=eye bytes=")
        assert KEY not in host.stderr() and "greeting" not in host.stderr()


def test_a_new_default_model_applies_to_the_next_call(host, server, configure, hello):
    for model in ("first", "second", "first"):
        configure(cloud(server) | {"see": {"engine": "cloud-vlm", "defaultModel": model}})
        assert host.json("see", file_path=hello)["channels"]["vlm"]["model"] == model
    assert [each.body["model"] for each in server.received] == ["first", "second"]


def test_an_answer_is_billed_once_whichever_worker_is_asked(host, server, configure, hello):
    configure(cloud(server) | {"engine": "cloud-vlm"})
    server.replies = [failure(400), chat("A greeting", usage={"cost": 1})]
    assert "400" in host.error("ocr_image", path=hello, prompt="What?")
    calls = [host.begin("ocr_image", path=hello, prompt="What?", json=True) for _ in range(3)]
    assert sum("costUsd" in text_of(call.result()) for call in calls) == 1
    for worker in host.workers():
        worker.kill()
    eventually(lambda: all(is_gone(worker.pid) for worker in host.workers()))
    encoded = base64.b64encode(Path(hello).read_bytes()).decode()
    assert host.text("ocr_image", base64=encoded, prompt="What?") == "A greeting"
    assert len(server.received) == 2
    host.text("ocr_image", path=hello, prompt="Why?")
    assert len(server.received) == 3
