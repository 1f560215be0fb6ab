"""`--errors` gives what a page logged before we came, and an ordinary read warns of it."""

import json

from chromium import eventually
from support import zrv

BROKEN = """<p>Orders</p><script>
function total(order) { return order.lines.length }
console.log("chatter"); console.warn("a warning");
for (let n = 0; n < 40; n++) console.error("%cRow %s failed", "color: red", "A7");
console.error("Saving", {status: 500, message: "No space", headers: "X-Key: s3cret"});
const late = Promise.reject(new Error("handled late"));
Promise.reject(new RangeError("never handled"));
const get = (url) => fetch(url, {headers: {Authorization: "s3cret"}}).then((r) => r.text());
(async () => {
  await get("/api/orders?page=1&access_token=s3cret");
  await get("/api/orders?page=2&access_token=s3cret");
  late.catch(() => {});
  setTimeout(() => (document.title = "done"), 100);
})();
total({});
</script>"""


def test_each_kind_is_told_once_with_its_count(show, project, chromium, tab):
    for page in (1, 2):
        name = f"api/orders?page={page}&access_token=s3cret"
        project.add("s3cret body", name=name, status=503, headers={"Set-Cookie": "a=s3cret"})
    read = show(BROKEN)
    eventually(lambda: chromium.evaluate(tab, "document.title") == "done")
    page = read(errors=True)
    assert [(each.kind, each.text, each.status, each.count) for each in page.errors] == [
        (
            "exception",
            "Uncaught TypeError: Cannot read properties of undefined (reading 'length')",
            None,
            1,
        ),
        ("exception", "Uncaught (in promise) RangeError: never handled", None, 1),
        ("console", "Row A7 failed", None, 40),
        ("console", "Saving {status: 500, message: No space}", None, 1),
        ("request", "503 Service Unavailable", 503, 2),
    ]
    assert page.errors[0].url == page.url and page.errors[0].stack[0].startswith("total (")
    assert page.errors[-1].url == project.url("api/orders?page=2&access_token=…")
    assert "[console, 40 times] Row A7" in page.text and "s3cret" not in json.dumps(page.to_dict())
    assert read(errors=True).errors == page.errors, "reading leaves the console as it was"
    plain = read()
    assert (plain.text, plain.errors) == ("Orders", None)
    assert "2 uncaught exceptions, 41 console errors, 2 failed requests" in plain.warnings[0]


def test_a_sound_page_says_so_and_a_new_page_starts_afresh(show):
    assert show("<script>crash()</script>")().warnings[0].endswith("see --errors")
    read = show("<p>Fine</p><script>console.log('hello')</script>")
    assert read().warnings == ()
    assert (read(errors=True).errors, read(errors=True).text[:9]) == ((), "No errors")


def test_a_cross_site_frame_counts(show, project):
    inner = project.add("<p>Widget</p><script>widget()</script>", host="localhost")
    read = show(f"<iframe src={inner}></iframe>")
    assert [error.url for error in read(errors=True).errors] == [inner]
    assert "widget is not defined" in read().warnings[0]


def test_a_full_console_is_admitted(show):
    read = show(
        "<p>Busy<script>console.error('lost'); for (n = 1200; n--;) console.log(n)</script>"
    )
    assert "earlier errors may be missing" in read(errors=True).warnings[0]


def test_a_page_that_is_loaded_for_the_read(chromium, project):
    url = project.add("<script>console.error('\\x1b[2Jwiped')</script><script src=/no.js></script>")
    done = zrv("--port", chromium.port, "--url", url, "--navigate", "--errors")
    assert done.returncode == 0 and "[console] ␛[2Jwiped" in done.stdout
    assert f"[request] 404 File not found {project.url('no.js')}" in done.stdout


def test_an_error_of_the_pages_own_class_gives_its_message(show):
    script = (
        "class Refusal { status = 429; message = 'Slow down'; body = 's3cret' } throw new Refusal"
    )
    [error] = show(f"<p>Orders</p><script>{script}</script>")(errors=True).errors
    assert error.text == "Uncaught Refusal {status: 429, message: Slow down}"


def test_an_error_gives_its_causes(show):
    read = show("""<p>Orders</p><script>
    const inner = () => new TypeError("No reply", {cause: {status: 504, body: "s3cret"}});
    for (let n = 0; n < 60; n++) console.error(new Error("Not saved", {cause: inner()}));
    const loop = new Error("Loop"); loop.cause = loop; throw loop</script>""")
    thrown, logged = read(errors=True).errors
    assert thrown.text.startswith("Uncaught Error: Loop\nCaused by: Error: Loop")
    causes = "Caused by: TypeError: No reply\nCaused by: {status: 504}"
    assert (logged.text, logged.count) == (f"Error: Not saved\n{causes}", 60)
    assert len(logged.stack) == 1


def test_a_line_that_begins_with_at_is_no_frame(show):
    read = show(r"""<p>Orders</p><script>console.error("A list needs\n  at least 3 items");
    function save() { throw new Error("Closed\n  at 12:30:45") } save()</script>""")
    thrown, logged = read(errors=True).errors
    assert thrown.text == "Uncaught Error: Closed\n  at 12:30:45"
    assert logged.text == "A list needs\n  at least 3 items"
    assert thrown.stack[0].startswith("save (") and len(logged.stack) == 1


def test_a_value_after_an_error_does_not_join_its_last_frame(show):
    read = show("""<script>const made = () => new Error("Full");
    console.error("Saving:", made(), "row 7")</script>""")
    (logged,) = read(errors=True).errors
    assert logged.text == "Saving: Error: Full\nrow 7" and len(logged.stack) == 2
