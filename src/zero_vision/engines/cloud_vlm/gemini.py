"""Gemini's generateContent, through Google's SDK."""

import httpx2
import msgspec
from google.genai import Client, types
from msgspec import field

from ..models.chat import tokens
from ..models.exchange import ModelCall
from ..models.questions import Answer, Ending


class _Part(msgspec.Struct):
    text: str = ""
    thought: bool = False


class _Content(msgspec.Struct):
    parts: list[_Part] = []


class _Candidate(msgspec.Struct, rename="camel"):
    content: _Content = field(default_factory=_Content)
    finish_reason: str = "STOP"


class _Feedback(msgspec.Struct, rename="camel"):
    block_reason: str | None = None


class _Usage(msgspec.Struct, rename="camel"):
    prompt_token_count: int | None = None
    candidates_token_count: int = 0
    thoughts_token_count: int = 0


class _Reply(msgspec.Struct, rename="camel"):
    candidates: list[_Candidate] = []
    prompt_feedback: _Feedback = field(default_factory=_Feedback)
    usage_metadata: _Usage = field(default_factory=_Usage)
    model_version: str | None = None


def send(call: ModelCall, http: httpx2.Client) -> bytes:
    options = types.HttpOptions(
        base_url=call.base_url,
        api_version="v1beta",  # It has every model of v1, and the previews too.
        headers=call.headers,
        httpx_client=http,
        retry_options=types.HttpRetryOptions(attempts=1),
    )
    image = types.Part.from_bytes(data=call.picture.data, mime_type=call.picture.media_type)
    with Client(api_key=call.key, vertexai=False, http_options=options) as client:
        reply = client.models.generate_content(
            model=call.name,
            contents=types.Content(role="user", parts=[image, types.Part(text=call.prompt)]),
            config=types.GenerateContentConfig(
                max_output_tokens=call.max_tokens,
                automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
                should_return_http_response=True,
            ),
        )
    body = reply.sdk_http_response.body if reply.sdk_http_response else None
    return (body or "").encode()


def parse(body: bytes) -> Answer:
    reply = msgspec.json.decode(body, type=_Reply)
    text, ending = _said(reply)
    usage = reply.usage_metadata
    # Thinking is billed as output, and the other providers count it there.
    made = usage.candidates_token_count + usage.thoughts_token_count
    return Answer(
        text=text,
        ending=ending,
        model=reply.model_version,
        tokens=tokens(usage.prompt_token_count, made),
    )


def _said(reply: _Reply) -> tuple[str, Ending]:
    candidate = reply.candidates[0] if reply.candidates else _Candidate()
    reason = reply.prompt_feedback.block_reason or candidate.finish_reason
    if reason not in ("STOP", "MAX_TOKENS", "CONTINUATION"):
        return reason, "refused"
    text = "".join(part.text for part in candidate.content.parts if not part.thought)
    return text, "complete" if reason == "STOP" else "cut off"
