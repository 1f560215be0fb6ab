"""Anthropic's Messages API, through its SDK."""

import httpx2
import msgspec
from anthropic import Anthropic
from anthropic.types import ImageBlockParam

from ..models.chat import tokens
from ..models.exchange import ModelCall
from ..models.questions import Answer, Ending

_ENDINGS: dict[str | None, Ending] = {
    "refusal": "refused",
    "max_tokens": "cut off",
    "model_context_window_exceeded": "cut off",
}


class _Block(msgspec.Struct):
    type: str
    text: str = ""


class _Usage(msgspec.Struct):
    input_tokens: int | None = None
    output_tokens: int | None = None


class _Reply(msgspec.Struct):
    content: list[_Block]
    model: str | None = None
    stop_reason: str | None = None
    usage: _Usage | None = None


def send(call: ModelCall, http: httpx2.Client) -> bytes:
    client = Anthropic(
        api_key=call.key,
        base_url=call.base_url,
        default_headers=call.headers,
        http_client=http,
        max_retries=0,
    )
    picture = call.picture
    image: ImageBlockParam = {
        "type": "image",
        "source": {"type": "base64", "media_type": picture.media_type, "data": picture.base64},
    }
    # No temperature: newer models reject it.
    return client.messages.with_raw_response.create(
        model=call.name,
        max_tokens=call.max_tokens,
        messages=[{"role": "user", "content": [image, {"type": "text", "text": call.prompt}]}],
        timeout=http.timeout,
    ).http_response.content


def parse(body: bytes) -> Answer:
    reply = msgspec.json.decode(body, type=_Reply)
    usage = reply.usage or _Usage()
    return Answer(
        text="".join(block.text for block in reply.content if block.type == "text"),
        ending=_ENDINGS.get(reply.stop_reason, "complete"),
        model=reply.model,
        tokens=tokens(usage.input_tokens, usage.output_tokens),
    )
