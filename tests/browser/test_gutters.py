"""Prompts and line numbers that are drawn in a column beside the code."""

STYLE = """<style>.gutter{float:left}.gutter>*{display:block}.corner{position:absolute;right:0}
[data-p]::before{content:attr(data-p);display:block;min-height:1em}</style>"""


def gutter(*prompts):
    rows = "".join(f"<span data-p='{prompt}'></span>" for prompt in prompts)
    return f"<span class=gutter>{rows}</span>"


def test_each_prompt_leads_its_line(read):
    code = gutter("[a] $", "", "[a] $", ">") + "<b>ls</b>\n  a.txt\n<i>echo \\\n2</i>\n"
    page = f"{STYLE}<pre><code>{code}</code></pre><pre>{gutter('$')}pwd</pre>"
    assert read(page).text == "[a] $ ls\n  a.txt\n[a] $ echo \\\n> 2\n\n$ pwd"
    assert read(page, format="markdown").text.startswith("```\n[a] $ ls\n  a.txt\n")


def test_a_column_of_line_numbers_is_left_out(read):
    numbers = "<span class=gutter><span>9</span><span>10</span></span>"
    assert read(f"{STYLE}<pre>{numbers}<code>if a:\n  7</code></pre>").text == "if a:\n  7"


def test_a_label_or_a_button_in_the_corner_is_no_prompt(read):
    label = "<pre><div class=corner><span data-p=sh></span></div>pwd</pre>"
    assert read(STYLE + label).text.split("\n")[-1] == "pwd"
    button = "<pre><div class=gutter><button aria-label=Copy></button></div>pwd</pre>"
    assert 'button "Copy"' in read(STYLE + button, format="a11y").text


def test_a_table_within_code_adds_no_lines_or_spaces(read):
    lines = enumerate(["if a:", "  go()", "", "end"], 1)
    rows = "".join(f"<tr><td><div data-p={n}></div><td>{line}" for n, line in lines)
    page = read(f"{STYLE}<pre><code><table>{rows}</table></code></pre>")
    assert page.text == "if a:\n  go()\n\nend"


def test_a_coverage_reports_counts_stand_beside_their_lines(read):
    page = read(
        "<pre><table><tr><td>9\n10\n11<td>4x\n\n12x<td><pre>if a:\n  b()\nc()</pre></table>"
    )
    assert page.text == " 9  4x if a:\n10       b()\n11 12x c()"
