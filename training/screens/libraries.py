"""Components as real libraries draw them, in the styles of Windows, iOS, Android and the web."""

from dataclasses import dataclass
from random import Random

from . import tokens
from .assets import MODULES
from .controls import marked
from .style import Style
from .widgets import row


@dataclass(frozen=True)
class Library:
    """Markup with {} for a text, {on} for `checked`, and {id} for a new id."""

    sheets: tuple[str, ...]  # One is chosen.
    frames: tuple[str, ...]  # Each holds the other parts.
    parts: tuple[str, ...]
    controls: tuple[str, ...]
    field: str
    roots: tuple[str, ...] = ("",)  # Classes for the root element.


_TABLE = "<thead><tr>" + "<th>{}</th>" * 4 + "</tr></thead><tbody>"
_TABLE += ("<tr>" + "<td>{}</td>" * 4 + "</tr>") * 4 + "</tbody>"
_LABELLED = '<input type="{kind}" id="{id}" {on}><label for="{id}">&nbsp;</label>'
_THEMES = (
    "cerulean cosmo cyborg darkly flatly litera lumen materia sandstone slate solar yeti zephyr"
)

TRAINING = (
    Library(
        ("98.css/dist/98.css", "xp.css/dist/XP.css", "7.css/dist/7.css", "7.css/dist/7.css"),
        ('<div class="window active" style="color:#111"><div class="title-bar">'
         '<div class="title-bar-text">{}</div><div class="title-bar-controls">'
         '<button aria-label="Minimize"></button><button aria-label="Maximize"></button>'
         '<button aria-label="Close"></button></div></div>'
         '<div class="window-body has-space column" style="gap:4px">{parts}</div></div>',),
        ('<div class="row" style="gap:5px"><button>{}</button><button class="default focused">{}'
         "</button><button disabled>{}</button></div>",
         '<ul class="tree-view has-connector"><li>{}<ul><li>{}</li>'
         '<li>{}</li></ul></li><li>{}</li></ul>',
         "<fieldset><legend>{}</legend>{}<br>{}</fieldset>", f"<table>{_TABLE}</table>",
         '<div class="status-bar"><p class="status-bar-field">{}</p>'
         '<p class="status-bar-field">{}</p></div>'),
        (f'<span style="position:relative;padding:1px">{_LABELLED}</span>',),
        '<input type="text">',
    ),
    Library(
        ("framework7/framework7-bundle.min.css",),
        ('<div style="background:#f4f4f8;color:#111">{parts}</div>',),
        ('<div class="list list-strong list-dividers inset" style="margin:6px"><ul>'
         + '<li><a class="item-link item-content"><div class="item-inner">'
           '<div class="item-title">{}'
         '</div><div class="item-after">{}</div></div></a></li>' * 3 + "</ul></div>",
         '<div class="row"><a class="button">{}</a><a class="button button-outline">{}</a></div>',
         '<div class="segmented segmented-strong"><a class="button button-active">{}</a>'
         '<a class="button">{}</a></div>',
         '<div class="chip"><div class="chip-label">{}</div></div>'),
        ('<label class="toggle"><input type="checkbox" {on}>'
         '<span class="toggle-icon"></span></label>',
         '<label class="toggle"><input type="checkbox" {on}>'
         '<span class="toggle-icon"></span></label>',
         '<label class="{kind}"><input type="{kind}" {on}><i class="icon-{kind}"></i></label>'),
        '<input type="text" style="border-bottom:1px solid #888">',
        ("ios framework7", "md framework7"),
    ),
    Library(
        tuple(f"bootswatch/dist/{theme}/bootstrap.min.css" for theme in _THEMES.split()),
        ('<div class="card"><div class="card-header">{}</div>'
         '<div class="card-body column">{parts}</div></div>',),
        ('<div><a class="btn btn-primary">{}</a>'
         ' <a class="btn btn-outline-secondary dropdown-toggle">{}'
         '</a> <span class="badge bg-danger">{}</span></div>',
         '<div class="nav nav-tabs"><a class="nav-link active">'
         '{}</a><a class="nav-link">{}</a></div>',
         '<div class="alert alert-warning alert-dismissible">{}<a class="btn-close"></a></div>',
         f'<table class="table table-sm table-striped">{_TABLE}</table>',
         '<div class="form-select">{}</div>',
         '<div class="pagination"><a class="page-link">{n}</a><a class="page-link active">{n}</a>'
         '<a class="page-link">{n}</a></div>'),
        ('<input class="form-check-input" style="margin:0" type="{kind}" {on}>',
         '<span class="form-switch" style="padding:0"><input class="form-check-input" '
         'style="margin:0" type="checkbox" {on}></span>'),
        '<input class="form-control">',
    ),
    Library(
        ("materialize-css/dist/css/materialize.min.css",),
        ('<div class="card column" style="padding:8px;color:#222"><b>{}</b>{parts}</div>',),
        ('<div><a class="btn">{}</a> <a class="btn-flat">{}</a> <span class="chip">{}</span></div>',
         f'<table class="striped">{_TABLE}</table>',
         '<div class="collection"><a class="collection-item active">{}</a>'
         '<a class="collection-item">{}</a></div>'),
        ('<label><input class="filled-in with-gap" type="{kind}" {on}><span></span></label>',
         '<span class="switch"><label><input type="checkbox" {on}><span class="lever" '
         'style="margin:5px"></span></label></span>'),
        '<input type="text">',
    ),
    Library(
        ("bulma/css/bulma.min.css",),
        ('<div class="box column">{}{parts}</div>',),
        ('<div class="buttons"><a class="button is-link">{}</a><a class="button">{}</a>'
         '<span class="tag is-success">{}</span></div>',
         f'<table class="table is-bordered">{_TABLE}</table>',
         '<div class="tabs is-boxed"><ul><li class="is-active"><a>'
         '{}</a></li><li><a>{}</a></li></ul></div>',
         '<div class="notification is-info"><a class="delete"></a>{}</div>'),
        ('<input type="{kind}" {on}>',),
        '<input class="input">',
    ),
)  # fmt: skip
KEPT_OUT = (
    Library(
        ("uikit/dist/css/uikit.min.css",),
        ('<div class="uk-card uk-card-default uk-card-body column">{}{parts}</div>',),
        ('<div><a class="uk-button uk-button-primary">{}</a>'
         ' <span class="uk-label">{}</span></div>',
         f'<table class="uk-table uk-table-divider">{_TABLE}</table>'),
        ('<input class="uk-{kind}" style="margin:0" type="{kind}" {on}>',),
        '<input class="uk-input">',
    ),
)  # fmt: skip


def sheet_of(library: Library, random: Random) -> str:
    return (MODULES / random.choice(library.sheets)).as_uri()


def control(library: Library, style: Style) -> str:
    random, is_on = style.random, style.chance(0.5)
    markup = random.choice(library.controls).format(
        kind=random.choice(("checkbox", "radio")), id=random.random(), on="checked" * is_on
    )
    return marked(markup, is_on)


def component(library: Library, style: Style) -> str:
    random = style.random

    def choice() -> str:
        return row(control(library, style), f"<span>{style.label()}</span>", gap=0.3)

    def field() -> str:
        # An input's own text has no boxes, so the value is laid over an empty one.
        place = "position:absolute;inset:0 .4em;display:flex;align-items:center;overflow:hidden"
        value = f'<span style="{place}">{style.token()}</span>'
        return row(
            f"<span>{style.label()}</span>",
            f'<span style="position:relative">{library.field}{value}</span>',
        )

    makers = (choice, choice, field, *[lambda: random.choice(library.parts)] * 2)
    parts = "".join(random.choice(makers)() for _ in range(random.randint(4, 9)))
    markup = random.choice(library.frames).replace("{parts}", parts)
    for hole, fill in (("{n}", lambda: tokens.count(random)), ("{}", style.label)):
        first, *rest = markup.split(hole)
        markup = first + "".join(fill() + after for after in rest)
    return markup
