"""The child process that runs Transformers: FOLDER MAX_TOKENS, a question in and a reply out."""

import base64
import io
import json
import sys
from typing import Any

from PIL import Image

from ...system.children import claim_stdout


def answer(folder: str, max_tokens: int, image: Image.Image, prompt: str) -> dict[str, Any]:
    import torch
    from transformers import AutoModelForImageTextToText, AutoProcessor

    local = {"local_files_only": True, "trust_remote_code": False}
    device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
    # Most processors are far slower at half precision.
    dtype = torch.float32 if device == "cpu" else "auto"
    processor = AutoProcessor.from_pretrained(folder, **local)
    model = AutoModelForImageTextToText.from_pretrained(folder, dtype=dtype, **local).to(device)
    # Text read from the picture may spell the marker that stands for a picture.
    if marker := str(getattr(processor, "image_token", None) or ""):
        prompt = prompt.replace(marker, f"{marker[0]} {marker[1:]}")
    turn = {"role": "user", "content": [{"type": "image"}, {"type": "text", "text": prompt}]}
    text = processor.apply_chat_template([turn], add_generation_prompt=True, tokenize=False)
    inputs = processor(text=text, images=[image], return_tensors="pt").to(device, model.dtype)
    used = inputs["input_ids"].shape[1]
    made = model.generate(**inputs, max_new_tokens=max_tokens, do_sample=False)[0, used:]
    said = processor.decode(made, skip_special_tokens=True)
    return {"text": said, "input": used, "output": len(made)}


def main(folder: str, max_tokens: str) -> None:
    with claim_stdout() as replies:
        question = json.load(sys.stdin.buffer)
        image = Image.open(io.BytesIO(base64.b64decode(question["image"])))
        reply = answer(folder, int(max_tokens), image, question["prompt"])
        replies.write(json.dumps(reply).encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
