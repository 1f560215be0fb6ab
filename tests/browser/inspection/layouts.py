"""Small pages for the layout check. Each faulty one has one fault, by its kind and text."""

BOOTSTRAP = '<link rel=stylesheet href="/node_modules/bootstrap/dist/css/bootstrap.min.css">'
BULMA = '<link rel=stylesheet href="/node_modules/bulma/css/bulma.min.css">'
FILLER = "".join(f"<p>Paragraph {n} of the handbook, to fill the page.</p>" for n in range(60))
LONG = "The tide tables are printed each spring and sold at the harbour office. " * 4
PICTURE = (
    "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='300' height='120'%3E"
    "%3Crect width='300' height='120' fill='%23246'/%3E%3C/svg%3E"
)
FIXED = "position:fixed;left:0;right:0;background:#234;color:#fff;padding:20px"

FAULTY = {
    "footer over the end of a long page": (
        "covered",
        "Last words",
        f"{FILLER}<br><br><p>Last words</p><div style='{FIXED};bottom:0'>Basket</div>",
    ),
    "footer over a card that clips, at the end of a page": (
        "covered",
        "Last words",
        f"{FILLER}<br><br><p style='overflow:hidden'>Last words</p>"
        f"<div style='{FIXED};bottom:0'>Basket</div>",
    ),
    "header over the top of a scrolled page": (
        "covered",
        "First words",
        f"<div style='{FIXED};top:0'>Shop</div><p>First words</p><br><br>{FILLER}"
        "<script>scrollTo(0, 600)</script>",
    ),
    "sidebar over the content": (
        "covered",
        "Quarterly totals",
        f"{BULMA}<aside class='menu has-background-light p-4' style='position:fixed;top:0;bottom:0;"
        "width:240px;z-index:2'></aside><section class=section><h1 class=title>Quarterly totals",
    ),
    "badge far below the fold": (
        "covered",
        "Gift wrap",
        f"{FILLER}<div style='position:relative'>Gift wrap for any order<span style='position:"
        "absolute;left:0;top:-2px;background:#a00;color:#fff;padding:2px 20px'>New</span></div>",
    ),
    "menu behind the next card": (
        "covered",
        "Archive",
        f"{BOOTSTRAP}<div class='card p-2' style='z-index:1'>Report<ul class='dropdown-menu show' "
        "style='top:44px'><li><a class=dropdown-item>Archive</a></ul></div>"
        "<div class=card style='z-index:2;height:200px'></div>",
    ),
    "generated scrim": (
        "covered",
        "Winter sale",
        "<style>div::after{content:'';position:absolute;inset:0;background:#135}</style>"
        "<div style='position:relative;padding:40px'><h1>Winter sale</h1></div>",
    ),
    "picture over a caption": (
        "covered",
        "Harbour",
        f'<p>Harbour at dusk</p><img src="{PICTURE}" style="position:absolute;top:0;left:0">',
    ),
    "text behind its own card": (
        "covered",
        "Sunk",
        "<div style='background:#eee'><p style='position:relative;z-index:-1'>Sunk label</p></div>",
    ),
    "chat button over the submit button": (
        "covered",
        "Pay now",
        "<button style='position:absolute;right:30px;bottom:40px'>Pay now</button><button style='"
        "position:fixed;right:20px;bottom:20px;width:90px;height:64px;box-shadow:0 2px 8px #000'>"
        "Help</button>",
    ),
    "lines on each other": (
        "overlap",
        "tide tables",
        f"<h2 style='width:400px;line-height:8px;padding:20px'>{LONG}</h2>",
    ),
    "cell into the next cell": (
        "overlap",
        "margaret.oyelaran",
        f"{BULMA}<table class=table style='table-layout:fixed;width:300px'><tr>"
        "<td>margaret.oyelaran@harbour.example<td>Administrator</table>",
    ),
    "prefix over a field's value": (
        "overlap",
        "12500",
        "<div style='position:relative'><input value=12500 style='padding:8px'>"
        "<span style='position:absolute;left:8px;top:8px'>EUR</span></div>",
    ),
    "menu with no background": (
        "overlap",
        "Sign out",
        "<p>Recent orders and returns</p><div role=menu style='position:absolute;top:16px'>"
        "<div role=menuitem>Sign out</div></div>",
    ),
    "pale text in modern notation": (
        "contrast",
        "Shipping",
        "<p style='color:oklch(0.93 0.01 260);background:oklch(0.98 0 0)'>Shipping is free</p>",
    ),
    "white value in a white field": (
        "contrast",
        "Typed text",
        "<body style='background:#111'><input value='Typed text' style='color:#fff'>",
    ),
    "dark text in the dark scheme": (
        "contrast",
        "Night",
        "<style>:root{color-scheme:dark}</style><p>Fine</p><p style='color:#222'>Night shift</p>",
    ),
    "faded almost away": ("contrast", "Ghost", "<div style='opacity:.08'><p>Ghost line</p></div>"),
    "text on a sibling of its colour": (
        "contrast",
        "Hidden title",
        "<div style='height:90px;background:#123'></div>"
        "<h1 style='position:absolute;top:0;color:#234'>Hidden title</h1>",
    ),
    "white on a pale gradient": (
        "contrast",
        "Welcome",
        "<h1 style='background:linear-gradient(#fff,#eef);color:#fff'>Welcome back</h1>",
    ),
    "light button in a library": (
        "contrast",
        "Cancel",
        f"{BOOTSTRAP}<button class='btn btn-outline-light m-3'>Cancel</button>",
    ),
    "whole lines lost in a fixed height": (
        "clipped",
        "tide tables",
        f"<div style='width:300px;height:40px;line-height:20px;overflow:hidden'>{LONG}</div>",
    ),
    "ellipsis that a flex box never draws": (
        "clipped",
        "tide tables",
        f"{BOOTSTRAP}<div class='d-flex text-truncate' style='width:200px'>{LONG}</div>",
    ),
    "table in a card that does not scroll": (
        "clipped",
        "Last column",
        f"{BOOTSTRAP}<div class='card overflow-hidden' style='width:300px'><table class='table "
        "text-nowrap'><tr><td>A rather wide first column of text<td>Last column here</table></div>",
    ),
    "page that hides its overflow": (
        "clipped",
        "tide tables",
        f"<body style='overflow-x:hidden'><p style='white-space:nowrap'>{LONG}</p>",
    ),
    "off the left edge": ("clipped", "Balance", "<h1 style='margin-left:-60px'>Balance due</h1>"),
    "dialog taller than the window": (
        "clipped",
        "Confirm",
        "<div role=dialog style='position:fixed;top:20px;left:30%;width:400px;background:#eee'>"
        "<div style='height:900px'>Terms</div><button>Confirm</button></div>",
    ),
    "label out of its button": (
        "overflow",
        "Download the",
        f"{BULMA}<button class='button m-6' style='width:90px'>Download the full report</button>",
    ),
    "picture out of its card": (
        "overflow",
        "Quay",
        f"<div style='width:200px;border:1px solid'><img alt=Quay src=\"{PICTURE}\"></div>",
    ),
    "empty band that widens the page": (
        "overflow",
        "Offers",
        "<div style='width:1700px;background:#eee'>Offers</div>",
    ),
    "last tab of a bar": (
        "clipped",
        "Billing",
        "<div class=tabs style='width:150px;overflow:hidden;white-space:nowrap'><a>General</a> "
        "<a>Members</a> <a>Billing and plans</a></div>",
    ),
    "pale text far down a scroller": (
        "contrast",
        "Lost",
        f"<main style='height:300px;overflow:auto;background:#111;color:#eee'>{FILLER}"
        "<p style='color:#222'>Lost line</p></main>",
    ),
    "slide too short for its text": (
        "clipped",
        "tide tables",
        "<div class=carousel style='overflow:hidden;width:400px;height:45px'>"
        f"<div class=slide>{LONG}</div></div>",
    ),
    "missing background": (
        "image",
        "Autumn",
        "<h1 style='background:url(/hero.jpg);color:#fff'>Autumn range</h1>",
    ),
    "image with no source": ("image", "Portrait", "<img alt=Portrait width=90 height=90>"),
    "stretched photograph": (
        "image",
        "Team",
        "<img alt=Team width=400 height=100><script>const c = document.createElement('canvas');"
        "c.width = c.height = 100; document.images[0].src = c.toDataURL()</script>",
    ),
}

HEALTHY = {
    "bars with room left for them": (
        f"<body style='padding:70px 0'><div style='{FIXED};top:0'>Shop</div>{FILLER}"
        f"<div style='{FIXED};bottom:0'>Basket</div><script>scrollTo(0, 333)</script>"
    ),
    "cookie notice and toast": (
        f"{FILLER}<div style='{FIXED};bottom:0'>We count visits. <button>Accept</button></div>"
        "<div role=status style='position:fixed;top:8px;left:8px;padding:20px;background:#cfc'>"
        "Saved</div>"
    ),
    "sticky header and column, scrolled": (
        "<style>th{position:sticky;top:0;background:#eee;z-index:1}td:first-child{position:sticky;"
        "left:0;background:#fff}td{white-space:nowrap}</style><div id=a style='overflow:auto;"
        f"width:400px;height:150px'><table><tr>{'<th>Heading' * 9}"
        f"{('<tr>' + '<td>Cell of the table' * 9) * 20}</table></div>{FILLER}"
        "<script>a.scrollTo(70, 55)</script>"
    ),
    "native dialog and popover": (
        f"{FILLER}<dialog id=a style='margin:20px'>Really delete it?</dialog>"
        "<div popover=manual id=b style='margin:120px 20px'>A hint</div>"
        "<script>a.showModal(); b.showPopover()</script>"
    ),
    "nameless dialog on a locked page": (
        f"<body style='overflow:hidden'>{FILLER}<div style='position:fixed;inset:0;background:"
        "#0008'></div><div style='position:fixed;top:40px;left:40px;padding:40px;background:#fff'>"
        "Session ended</div>"
    ),
    "nameless menu": (
        "<button aria-expanded=true>Sort</button><div style='position:absolute;background:#fff;"
        f"padding:12px'><div>Newest</div><div>Oldest</div></div>{FILLER}"
    ),
    "ellipsis, clamp and preview": (
        f"{BOOTSTRAP}<p class=text-truncate style='width:200px'><a href=#>{LONG}</a></p><p style='"
        "width:200px;display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2;"
        f"overflow:hidden'>{LONG}</p><div style='width:200px;max-height:60px;overflow:hidden'>"
        f"{LONG}</div><button>Read more</button>"
    ),
    "closed accordions": (
        f"<div style='max-height:0;overflow:hidden'>{LONG}</div><div style='display:grid;"
        f"grid-template-rows:0fr'><div style='overflow:hidden'>{LONG}</div></div>"
        f"<details><summary>More</summary>{LONG}</details>{FILLER}"
    ),
    "carousel at its first slide, with the next peeping": (
        "<div><div style='width:500px;overflow:hidden'><div style='display:flex'>"
        f"{f'<div style=flex:none;width:220px>{LONG}</div>' * 4}</div></div>"
        "<button aria-label=Next>›</button></div>"
    ),
    "caption that slides in": (
        f'<div style="position:relative;overflow:hidden;width:300px"><img src="{PICTURE}"><div '
        "style='position:absolute;bottom:0;transform:translateY(100%)'>Quay at dawn</div></div>"
    ),
    "deck of cards": "<div style='position:relative'>"
    + "".join(
        f"<div class=note style='position:absolute;top:{n * 6}px;width:300px;height:200px;"
        f"background:#fea'>Question number {n}</div>"
        for n in range(3)
    ),
    "text over pictures": (
        f'<div style="position:relative"><img src="{PICTURE}"><h2 style="position:absolute;top:0;'
        f'color:#fff">On a picture</h2></div><p style="color:#fff;background:url(&quot;{PICTURE}'
        '&quot;)">On a background</p><style>b::before{content:"";position:absolute;inset:0;'
        "background:#123;z-index:-1}</style><b style='position:relative;color:#fff'>On a shape</b>"
    ),
    "gradient, outlined and decorative type": (
        "<h1 style='background:linear-gradient(red,blue);background-clip:text;color:transparent'>"
        "Rainbow</h1><h1 style='color:#fff;text-shadow:0 0 3px #000'>Glow</h1><div style='"
        "position:relative'><span style='position:absolute;font-size:90px;top:-30px;opacity:.07'>"
        "01</span><h2 style='position:relative'>Choose a plan</h2></div>"
    ),
    "fields, rubies and rotated labels": (
        "<input style='width:60px' value='A value that is longer than its field'><textarea rows=1>"
        f"{LONG}</textarea><p><ruby>漢<rt>kan</rt></ruby> x<sup>2</sup><sub>i</sub></p><p>"
        + "<span style='display:inline-block;width:30px;rotate:-60deg'>September</span>"
        * 4
    ),
    "long line of light code": (
        f"<pre style='overflow:auto;width:300px;background:#111;color:#eee'>{LONG}</pre>"
    ),
    "table head that follows its body": (
        f"<div style='width:300px;white-space:nowrap'><div style='overflow:hidden'>{LONG}</div>"
        f"<div style='overflow:auto'>{LONG}</div></div>"
    ),
    "open side panel": (
        f"<p>{LONG * 3}</p><aside style='position:fixed;inset:0 0 0 auto;width:360px;"
        "background:#fff'>Basket <button aria-label=Close>×</button></aside>"
    ),
    "badge on the corner of a short word": (
        "<p><span style='position:relative'>Cart<b class=badge style='position:absolute;top:-10px;"
        "right:-10px;width:20px;height:20px;background:#c22;color:#fff'></b></span>"
    ),
    "switch and bar chart": (
        "<div style='position:relative;width:70px;background:#285;color:#fff'>ON OFF<i style='"
        "position:absolute;inset:0 0 0 24px;background:#fff'></i></div><div style='width:400px'>"
        "<div style='width:6%;background:#9cf;white-space:nowrap'>Coffee, 6% of sales</div></div>"
    ),
    "card that clips, on its way past a fixed footer": (
        f"{FILLER}<div style='overflow:hidden'>Card</div>{FILLER}<br><br><br>"
        f"<div style='{FIXED};bottom:0'>Basket</div>"
    ),
    "copy that is clipped to a stripe": (
        "<style>h1::after{content:'404';position:absolute;inset:0;background:#fff;"
        "clip:rect(4px,900px,6px,0)}</style><h1 style='position:relative'>404</h1>"
    ),
    "open calendar": (
        f"{FILLER}<div class=calendar style='position:absolute;top:9px;width:300px;height:200px;"
        "background:#fff;box-shadow:0 3px 9px #888'><b tabindex=-1>1</b> <b tabindex=-1>2</b></div>"
    ),
    "right to left": f"<html dir=rtl><p>{LONG}</p><a style='position:absolute;top:-99px'>Skip</a>",
    "sections drawn on demand": f"<section style='content-visibility:auto'>{FILLER}</section>" * 4,
    "Bootstrap's parts": (
        f"{BOOTSTRAP}<div class='container py-4'><div class=progress><div class=progress-bar "
        "style='width:2%'>2% of the upload</div></div><div class='input-group my-3'><span class="
        "input-group-text>@</span><input class=form-control value=harbour><select class="
        "form-select><option>Weekly</select></div><ul class=pagination><li class='page-item "
        "disabled'><a class=page-link>Back</a><li class='page-item active'><a class=page-link>1</a>"
        "</ul><span class='placeholder col-4'>Loading</span><span class='badge text-bg-warning'>Due"
        f"</span>{FILLER}</div><div class='offcanvas offcanvas-start show'><div class="
        "offcanvas-body>Filters</div></div>"
    ),
    "Bulma's parts": (
        f"{BULMA}<section class='hero is-primary'><div class=hero-body><p class=title>Harbour</p>"
        "<p class=subtitle>Tides and berths</p></div></section><div class='dropdown is-active'>"
        "<button class=button>Sort</button><div class=dropdown-menu><div class=dropdown-content>"
        "<a class=dropdown-item>Newest</a></div></div></div><button class='button is-loading'>Save"
        "</button><div class=tabs><ul><li class=is-active><a>Berths</a><li><a>Tides</a></ul></div>"
        "<nav class=breadcrumb><ul><li><a>Home</a><li><a>Docs</a></ul></nav><span class='tag "
        f"is-warning is-light'>Due</span><div class=skeleton-block>Soon</div>{FILLER}"
    ),
}
