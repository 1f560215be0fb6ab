"""OpenAI's chat completions format, which gateways and local servers speak too."""

from dataclasses import replace
from typing import Any

import httpx2
import msgspec

from ...results import Tokens
from .exchange import ModelCall
from .questions import Answer, Ending

# Servers have words of their own. Any other, such as vLLM's "abort", is not a whole answer.
_ENDINGS: dict[str, Ending] = {
    **dict.fromkeys(("", "stop", "stop_sequence", "end_turn", "eos", "eos_token"), "complete"),
    **dict.fromkeys(("length", "max_tokens", "model_length"), "cut off"),
}


class _Part(msgspec.Struct):
    text: str = ""


class _Message(msgspec.Struct):
    content: str | list[_Part] | None = None
    reasoning_content: str | None = None
    refusal: str | None = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _Usage(msgspec.Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    cost: Any = None


class _Reply(msgspec.Struct):
    choices: list[_Choice]
    model: str | None = None
    usage: _Usage | None = None


def messages(call: ModelCall) -> list[Any]:
    url = f"data:{call.picture.media_type};base64,{call.picture.base64}"
    image = {"type": "image_url", "image_url": {"url": url}}
    return [{"role": "user", "content": [image, {"type": "text", "text": call.prompt}]}]


def send(call: ModelCall, http: httpx2.Client) -> bytes:
    key = {"Authorization": f"Bearer {call.key}"} if call.key else {}
    model = {"model": call.model} if call.model else {}
    # Some servers stream unless they are told not to.
    options = {"max_tokens": call.max_tokens, "stream": False}
    return http.post(
        f"{str(call.base_url).rstrip('/')}/chat/completions",
        headers={**call.headers, **key},
        json={**model, "messages": messages(call), **options},
    ).content


def parse(body: bytes) -> Answer:
    reply = msgspec.json.decode(body, type=_Reply)
    usage = reply.usage or _Usage()
    return replace(
        _said(reply.choices[0]) if reply.choices else Answer(text=""),
        model=reply.model,
        tokens=tokens(usage.prompt_tokens, usage.completion_tokens),
        cost_usd=float(usage.cost) if type(usage.cost) in (int, float) else None,
    )


def tokens(used: int | None, made: int | None) -> Tokens | None:
    return None if used is None or made is None else Tokens(used, made)


def _said(choice: _Choice) -> Answer:
    message = choice.message
    if message.refusal or choice.finish_reason == "content_filter":
        return Answer(text=message.refusal or "content filter", ending="refused")
    if choice.finish_reason == "error":
        raise msgspec.DecodeError("the model behind a gateway failed in mid-answer")
    content = message.content or ""
    text = content if isinstance(content, str) else "".join(part.text for part in content)
    ending = _ENDINGS.get((choice.finish_reason or "").lower(), "interrupted")
    if text.strip() or ending != "complete":  # Reasoning that was cut short is not an answer.
        return Answer(text=text, ending=ending)
    return Answer(text=message.reasoning_content or "", is_reasoning=True)
