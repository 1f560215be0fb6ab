"""The providers' real SDKs, against a loopback server."""

import io
import random
import sys
import traceback

import pytest
from engines.stand_ins import HELLO, KEY, Reply, chat, cloud, failure, picture, read
from PIL import Image

from zero_vision import Tokens, UnavailableError, UnreadableError, __version__
from zero_vision.engines import ENGINES
from zero_vision.engines.answers import AnswerCache
from zero_vision.engines.models.questions import encode
from zero_vision.media.pictures import load_picture

PROVIDERS = ["custom", "openai", "anthropic", "gemini"]
ENDINGS = {
    "anthropic": {"stop": "end_turn", "length": "max_tokens", "content_filter": "refusal"},
    "gemini": {"stop": "STOP", "length": "MAX_TOKENS", "content_filter": "SAFETY"},
}


def answer(provider, text=HELLO, finish="stop", model="eye-2026"):
    if provider not in ENDINGS:
        return chat(text, finish=finish, model=model)
    ending = ENDINGS[provider][finish]
    if provider == "anthropic":
        content = [{"type": "thinking", "thinking": "hm"}, {"type": "text", "text": text}]
        usage = {"input_tokens": 11, "output_tokens": 7}
        return Reply({"content": content, "model": model, "stop_reason": ending, "usage": usage})
    usage = {"promptTokenCount": 11, "candidatesTokenCount": 4, "thoughtsTokenCount": 3}
    content = {"parts": [{"text": "hm", "thought": True}, {"text": text}]}
    return Reply(
        {
            "candidates": [{"content": content, "finishReason": ending}],
            "usageMetadata": usage,
            "modelVersion": model,
        }
    )


@pytest.fixture(params=PROVIDERS)
def provider(request, server, configure):
    configure(cloud(server, provider=request.param))
    return request.param


@pytest.fixture
def gateway(server, configure):
    configure(cloud(server))
    return server


def test_a_request_and_its_answer(provider, server, capsys):
    server.replies = [answer(provider)]
    reading = read("cloud-vlm")
    assert (reading.text, reading.model, reading.tokens) == (HELLO, "eye-2026", Tokens(11, 7))
    assert (reading.cost_usd, reading.warnings) == (None, ())
    (sent,) = server.received
    path, limit = {
        "custom": ("/chat/completions", "max_tokens"),
        "openai": ("/chat/completions", "max_completion_tokens"),
        "anthropic": ("/v1/messages", "max_tokens"),
        "gemini": ("/v1beta/models/eye:generateContent", "maxOutputTokens"),
    }[provider]
    header = "x-goog-api-key" if provider == "gemini" else "authorization"
    assert sent.path == path and sent.headers[header].endswith(KEY)
    assert provider != "custom" or sent.body["stream"] is False
    assert sent.body.get("generationConfig", sent.body)[limit] == 4096
    assert "temperature" not in sent.body
    assert f"zero-vision/{__version__}" in sent.headers["user-agent"]
    assert sent.image.tobytes() == picture().tobytes()
    size = len(encode(picture()).data)
    assert capsys.readouterr().err == f"engine=cloud-vlm model=eye bytes={size}\n"


@pytest.mark.parametrize("name", PROVIDERS[1:])
def test_an_sdk_takes_its_address_from_its_own_variable(name, server, configure, monkeypatch):
    prefix = "GOOGLE_GEMINI" if name == "gemini" else name.upper()
    monkeypatch.setenv(f"{prefix}_BASE_URL", server.url)
    configure(cloud(server, provider=name, baseUrl=None))
    server.replies = [answer(name)]
    assert read("cloud-vlm").text == HELLO


QUOTA = "You exceeded your current quota, please check your plan and billing details."
TOO_TALL = (
    "messages.0.content.0.image.source.base64.data: At least one of the image dimensions exceed "
    "max allowed size: 8000 pixels"
)


@pytest.mark.parametrize(
    ("status", "error", "remedy", "requests"),
    [
        (400, {"message": "API key not valid. Please pass a valid API key."}, "check the key", 1),
        (400, {"message": TOO_TALL}, "read a --region", 1),
        (413, "Request Entity Too Large", "read a --region", 1),
        (429, {"message": QUOTA, "code": "insufficient_quota"}, "add credit", 1),
        (429, {"message": QUOTA, "status": "RESOURCE_EXHAUSTED"}, "try again", 3),
        (400, {"message": "Your credit balance is too low to access the API."}, "add credit", 1),
        (402, {"message": "Payment required"}, "add credit", 1),
        (400, {"message": "User location is not supported for the API use."}, "this provider", 1),
        (400, {"message": "max_tokens is too large: 90000."}, "lower `maxTokens`", 1),
        (404, {"message": "The model `eye` does not exist"}, "check the model's name", 1),
    ],
)
def test_a_rejection_gets_its_true_remedy(provider, server, status, error, remedy, requests):
    server.replies = [Reply({"error": error}, status)]
    with pytest.raises(UnreadableError, match=rf"HTTP {status}.*\); {remedy}"):
        read("cloud-vlm")
    assert len(server.received) == requests


def test_a_passing_failure_is_retried(provider, server):
    server.replies = [failure(429, retry_after_ms=5), failure(529), answer(provider)]
    assert read("cloud-vlm").text == HELLO
    assert len(server.received) == 3


@pytest.mark.parametrize(
    ("reply", "message", "requests"),
    [
        (failure(429, "slow down"), r"429 rate limited \(slow down\)", 3),
        (failure(429, retry_after=3600), "try again in 3600 s", 1),
        (failure(529), "overloaded", 3),
        (failure(401, f"bad key {KEY}"), r"access denied \(bad key \[key\]\)", 1),
        (Reply(b"", 307, {"Location": "/elsewhere"}), "redirect", 1),
        (Reply(b"<html>Sign in</html>"), "eye: ", 1),
    ],
)
def test_a_failure_is_reported_as_what_it_is(provider, server, reply, message, requests):
    server.replies = [reply]
    with pytest.raises(UnreadableError, match=message) as caught:
        read("cloud-vlm")
    assert len(server.received) == requests
    assert KEY not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize(
    ("text", "finish", "code"),
    [
        ("No.", "content_filter", "REFUSED"),
        (" ", "stop", "EMPTY_ANSWER"),
        ("", "length", "CUT_OFF"),
    ],
)
def test_no_answer_is_never_a_success(provider, server, text, finish, code):
    server.replies = [answer(provider, text, finish)]
    with pytest.raises(UnreadableError) as caught:
        read("cloud-vlm")
    assert caught.value.code == code


def test_a_cut_off_or_rerouted_answer_is_kept_with_a_warning(provider, server):
    server.replies = [answer(provider, f"It says {KEY}", "length", model="text-only")]
    reading = read("cloud-vlm")
    assert (reading.text, reading.model) == ("It says [key]", "text-only")
    assert "cut off" in reading.warnings[0] and "text-only answered" in reading.warnings[1]


def test_gemini_can_block_the_prompt(server, configure):
    configure(cloud(server, provider="gemini"))
    server.replies = [Reply({"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}})]
    with pytest.raises(UnreadableError, match=r"refused.*PROHIBITED_CONTENT"):
        read("cloud-vlm")


def test_an_answer_that_gemini_could_continue_is_cut_off_not_refused(server, configure):
    configure(cloud(server, provider="gemini"))
    candidate = {"content": {"parts": [{"text": "A sign"}]}, "finishReason": "CONTINUATION"}
    server.replies = [Reply({"candidates": [candidate]})]
    reading = read("cloud-vlm")
    assert reading.text == "A sign" and "cut off" in reading.warnings[0]


def test_a_gateway_gets_one_session_and_may_give_a_cost(gateway):
    gateway.replies = [chat([{"type": "text", "text": "Hi"}], usage={"cost": 0.0004})]
    assert [read("cloud-vlm").cost_usd for _ in range(2)] == [0.0004] * 2
    assert len({sent.headers["x-opencode-session"] for sent in gateway.received}) == 1


def test_reasoning_is_an_answer_only_when_it_is_finished(gateway):
    gateway.replies = [chat("", reasoning_content="A sign", finish=f) for f in ("stop", "length")]
    assert read("cloud-vlm").text == "A sign"
    with pytest.raises(UnreadableError, match="cut off"):
        read("cloud-vlm")


@pytest.mark.parametrize(
    ("reply", "text", "warning"),
    [
        (chat("Total: 4", finish="abort"), "Total: 4", "ended the answer early"),
        (chat("Total: 4", finish="model_length"), "Total: 4", "cut off"),
        (chat("Total: 4", finish="MAX_TOKENS"), "Total: 4", "cut off"),
        (chat("", reasoning_content="Let me look"), "Let me look", "reasoning"),
        (chat("<think>Hm</think>\nTotal"), "<think>Hm</think>\nTotal", "reasoning"),
    ],
)
def test_a_transcript_that_is_partial_or_holds_reasoning_says_so(gateway, reply, text, warning):
    gateway.replies = [reply]
    reading = read("cloud-vlm")
    assert reading.text == text and [warning in each for each in reading.warnings] == [True]


@pytest.mark.parametrize("finish", [None, "STOP", "eos", "end_turn"])
def test_a_whole_answer_has_no_warning(gateway, finish):
    gateway.replies = [chat("one\r\ntwo", finish=finish, reasoning_content="Let me look")]
    reading = read("cloud-vlm")
    assert (reading.text, reading.warnings) == ("one\ntwo", ())


def test_a_wrong_address_is_not_blamed_on_the_model(gateway):
    gateway.replies = [Reply(b"404 page not found", 404)]
    with pytest.raises(UnreadableError, match=r"check the address.*/v1"):
        read("cloud-vlm")


def test_an_error_sent_as_a_success_is_an_error(gateway):
    gateway.replies = [failure(200, "upstream is down"), chat("Half an", finish="error")]
    with pytest.raises(UnreadableError, match="upstream is down"):
        read("cloud-vlm")
    with pytest.raises(UnreadableError, match="not a model's answer"):
        read("cloud-vlm")


def test_a_silent_provider_times_out(server, configure):
    configure(cloud(server, timeoutMs=300))
    server.replies = [Reply(b"", hangs=True)]
    with pytest.raises(UnreadableError, match=r"timed out.*cloud-vlm.timeoutMs"):
        read("cloud-vlm")


@pytest.mark.parametrize("value", ["", "two\nlines"])
def test_nothing_is_sent_without_a_usable_key(gateway, monkeypatch, value):
    monkeypatch.setenv("TEST_KEY", value)
    with pytest.raises(UnavailableError, match="TEST_KEY") as caught:
        read("cloud-vlm")
    assert not gateway.received and "lines" not in str(caught.value)


def test_a_missing_sdk_is_named(server, configure, monkeypatch):
    configure(cloud(server, provider="gemini"))
    monkeypatch.setitem(sys.modules, "google.genai", None)
    with pytest.raises(UnavailableError, match=r"pip install.*google-genai"):
        read("cloud-vlm")


def test_more_than_10_mb_is_refused(gateway):
    noise = Image.frombytes("RGB", (1900, 1900), random.Random(0).randbytes(3 * 1900**2))
    with pytest.raises(UnreadableError, match="10 MB"):
        read("cloud-vlm", noise)
    assert not gateway.received


def test_a_large_photo_goes_as_a_jpeg_without_its_metadata():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "secret camera"})
    picture(size=(2000, 1500)).save(file := io.BytesIO(), "JPEG", exif=exif, comment="secret")
    sent = encode(load_picture(file.getvalue()))
    assert sent.media_type == "image/jpeg" and b"secret" not in sent.data


def test_a_remembered_answer_is_not_billed_again(gateway, configure, monkeypatch):
    monkeypatch.setitem(ENGINES, "cloud-vlm", ENGINES["cloud-vlm"].remembering(AnswerCache(2)))
    gateway.replies = [failure(400), chat(usage={"cost": 1})]
    with pytest.raises(UnreadableError):
        read("cloud-vlm")
    first, again = read("cloud-vlm"), read("cloud-vlm")
    assert (first.cost_usd, again.cost_usd, again.text) == (1, None, HELLO)
    assert len(gateway.received) == 2
    read("cloud-vlm", prompt="Another question")
    read("cloud-vlm", picture(ink="blue"))
    read("cloud-vlm")  # Pushed out by the two before it.
    configure(cloud(gateway, model="other"))
    read("cloud-vlm")
    assert len(gateway.received) == 6
