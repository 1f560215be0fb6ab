"""A page of an ordinary web app, and edits to it, for the tests of `diff` and of `see`."""

STYLE = """
body { margin: 0; font: 15px/1.5 'Liberation Sans'; color: #1f2937; background: #f3f4f6 }
header { background: #1e3a5f; color: #fff; padding: 14px 24px; display: flex; gap: 40px }
main { padding: 20px 24px } h1 { font-size: 24px; margin: 0 0 14px }
.cards { display: flex; gap: 16px; margin-bottom: 16px }
.card { background: #fff; border: 1px solid #d1d5db; border-radius: 8px; padding: 14px; flex: 1 }
.card b { display: block; font-size: 22px } p { margin: 0 0 12px; width: 430px }
table { border-collapse: collapse; width: 600px; margin-bottom: 16px }
td, th { border-bottom: 1px solid #d1d5db; padding: 7px 10px }
input[type=text] { width: 240px; padding: 8px; border: 1px solid #9ca3af; font: inherit }
button { font: inherit; padding: 8px 18px; border: 0; border-radius: 6px; margin-left: 10px }
#save { background: #2563eb; color: #fff } #cancel { background: #fff; border: 1px solid #6b7280 }
#art { position: absolute; left: 680px; top: 250px }
.note { background: #fef3c7; padding: 10px 14px; margin-bottom: 14px }
"""
ART = """<svg id=art width=180 height=120><rect width=180 height=120 fill="#bde"/>
<path d="M0 120 60 30 100 85 130 50 180 120z" fill="#486"/>
<circle cx=145 cy=25 r=13 fill="#fc3"/></svg>"""
PROSE = (
    "Orders placed before noon leave the warehouse on the same day, and arrive within three "
    "working days in most parts of the country, unless the weather is against us."
)
PAGE = f"""<style>{STYLE}</style>
<header><b>Harbour Supply</b><span>Orders</span><span>Customers</span></header>
<main><h1>Monthly report</h1>
<div class=cards><div class=card id=revenue>Revenue<b>$48,210</b></div>
<div class=card>Refunds<b>37</b></div><div class=card>Open tickets<b>12</b></div></div>
<p>{PROSE}</p>
<table><tr><th>Product<th>Stock<th>Price
<tr><td>Linen notebook<td>14<td>$28.00<tr id=clips><td>Brass clips<td>3<td>$6.50
<tr><td>Canvas bag<td>8<td>$19.00</table>
<input type=text value="north@example.org"><button id=save>Save changes</button><button
id=cancel>Cancel</button>
<p id=foot style="margin-top: 16px">Last updated on Monday</p></main>{ART}"""
VIEW = {"width": 900, "height": 620}


def edited(*replacements, css=""):
    page = PAGE
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in page
        page = page.replace(old, new)
    return f"{page}<style>{css}</style>"
