"""OpenAI's chat completions, through its SDK."""

import httpx2
from openai import OpenAI

from ..models import chat
from ..models.exchange import ModelCall

parse = chat.parse


def send(call: ModelCall, http: httpx2.Client) -> bytes:
    client = OpenAI(
        api_key=call.key,
        base_url=call.base_url,
        default_headers=call.headers,
        http_client=http,
        max_retries=0,
    )
    return client.chat.completions.with_raw_response.create(
        model=call.name, messages=chat.messages(call), max_completion_tokens=call.max_tokens
    ).http_response.content
