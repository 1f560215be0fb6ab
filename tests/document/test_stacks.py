"""Which lines of a logged text are the frames of a stack."""

import pytest

from zero_vision.document.stacks import split_stack


@pytest.mark.parametrize(
    "frame",
    [
        "total (http://localhost:5173/src/App.jsx?t=17:8:43)",
        "async Promise.all (index 0)",
        "async https://example.com/a.js:1:2",
        "Array.forEach (<anonymous>)",
        "Object.get [as size] (blob:http://localhost/4f1c:3:9)",
        "Page (webpack-internal:///(app-pages-browser)/./app/page.tsx:12:5)",
        "eval (eval at run (http://localhost/a.js:1:2), <anonymous>:1:1)",
        "wasm://wasm/9c2e:wasm-function[3]:0x4f",
        r"load (C:\My app\main.js:4:1)",
        "app.wasm.std::vector<int>::at(unsigned long) const (wasm://wasm/9c:wasm-function[3]:0x4f)",
        "run (2 my script.js:4:1)",
        "div",
    ],
)
def test_a_frame_is_taken_out(frame):
    last = "http://localhost/main.js:20:1"
    assert split_stack(f"Error: No\n    at {frame}\n    at {last}") == ("Error: No", [frame, last])


@pytest.mark.parametrize(
    "line", ["  at least 3 items", "    at most 10 (got 12)", "  at 12:30:45", "  at noon"]
)
def test_a_line_of_the_message_stays(line):
    message = f"Error: Needs\n{line}"
    assert split_stack(message) == (message, [])
    assert split_stack(f"{message}\n    at f (/a.js:1:2)") == (message, ["f (/a.js:1:2)"])
