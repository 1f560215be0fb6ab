"""A page's form fields and notes.

A field's value is taken from the form, since its drawing may be stale, cut short or missing.
Whatever else shows is flattened into the page, and read with the rest of it.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ...text.sheets import Rect
from .canvas import Canvas
from .pdfium import call, children, outputs, raw, record, string

_NOT_SHOWN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_PASSWORD = 1 << 13
_TICKS = {
    raw.FPDF_FORMFIELD_CHECKBOX: ("[ ]", "[x]"),
    raw.FPDF_FORMFIELD_RADIOBUTTON: ("( )", "(x)"),
}


class Field(NamedTuple):
    text: str
    rect: Rect
    size: float = 0  # In pixels, or 0 if the viewer chooses.
    is_tick: bool = False
    is_box: bool = False  # It takes one character.


@dataclass
class Annotations:
    fields: list[Field] = field(default_factory=list)
    comments: int = 0  # Those that show only when they are clicked.
    layered: int = 0  # PDFium draws these even if their layer is off, and cannot say whether it is.


def take_annotations(canvas: Canvas) -> Annotations:
    found, needs_flattening = Annotations(), False
    for index in range(call.FPDFPage_GetAnnotCount(canvas.handle)):
        annotation = call.FPDFPage_GetAnnot(canvas.handle, index)
        try:
            kind = call.FPDFAnnot_GetSubtype(annotation)
            if not annotation or kind in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP):
                continue
            flags = call.FPDFAnnot_GetFlags(annotation)
            if flags & _NOT_SHOWN:
                call.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
                continue
            taken = _field(canvas, annotation, kind)
            if call.FPDFAnnot_HasKey(annotation, b"OC"):
                may_hold_text = _kinds_drawn(annotation) - {raw.FPDF_PAGEOBJ_PATH}
                found.layered += bool(taken.text.strip() if taken else may_hold_text)
            if taken:
                found.fields += [taken] if taken.text.strip() else []
                call.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
                continue
            needs_flattening = True
            # This flag hides only kinds that a viewer does not know, but flattening skips any.
            call.FPDFAnnot_SetFlags(annotation, flags & ~raw.FPDF_ANNOT_FLAG_INVISIBLE)
            if kind not in (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_STAMP):
                found.comments += bool(_contents(annotation).strip())
        finally:
            call.FPDFPage_CloseAnnot(annotation)
    if needs_flattening:
        canvas.flatten()
    else:
        canvas.drop_annotations()
    return found


def _kinds_drawn(annotation: int) -> set[int]:
    parts = children(call.FPDFAnnot_GetObjectCount, call.FPDFAnnot_GetObject, annotation)
    return set(map(call.FPDFPageObj_GetType, parts))


def _draws_text(annotation: int) -> bool:
    return raw.FPDF_PAGEOBJ_TEXT in _kinds_drawn(annotation)


def _contents(annotation: int) -> str:
    return string(call.FPDFAnnot_GetStringValue, annotation, b"Contents")


def _field(canvas: Canvas, annotation: int, kind: int) -> Field | None:
    """None for an annotation that is better read from its drawing."""
    rect = canvas.matrix.rect(*record(call.FPDFAnnot_GetRect, "ffff", annotation))
    is_drawn = call.FPDFAnnot_GetAP(annotation, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL, None, 0) > 2
    if kind == raw.FPDF_ANNOT_FREETEXT and not is_drawn:
        return Field(_contents(annotation), rect)
    form = canvas.form
    if kind != raw.FPDF_ANNOT_WIDGET or not rect.area:
        return None
    if not form:
        return None if is_drawn else _field_without_form(annotation, rect)
    kind = call.FPDFAnnot_GetFormFieldType(form, annotation)
    if kind in _TICKS:
        state = string(call.FPDFAnnot_GetStringValue, annotation, b"AS")
        is_on = state != "Off" if state else call.FPDFAnnot_IsChecked(form, annotation)
        return Field(_TICKS[kind][bool(is_on)], rect, is_tick=True)
    if kind in (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX):
        text = ", ".join(
            string(call.FPDFAnnot_GetOptionLabel, form, annotation, option)
            for option in range(call.FPDFAnnot_GetOptionCount(form, annotation))
            if call.FPDFAnnot_IsOptionSelected(form, annotation, option)
        ) or string(call.FPDFAnnot_GetFormFieldValue, form, annotation)
    elif kind == raw.FPDF_FORMFIELD_TEXTFIELD:
        script = form, annotation, raw.FPDF_ANNOT_AACTION_FORMAT
        if is_drawn and string(call.FPDFAnnot_GetFormAdditionalActionJavaScript, *script):
            return None  # It shows 1200 as $1,200.00.
        text = string(call.FPDFAnnot_GetFormFieldValue, form, annotation)
        if call.FPDFAnnot_GetFormFieldFlags(form, annotation) & _PASSWORD:
            text = text and "[password]"
        elif not text and not call.FPDFAnnot_HasKey(annotation, b"V") and _draws_text(annotation):
            return None  # Some programs fill in a field by drawing it, and store no value.
    else:
        return None
    (points,) = outputs(call.FPDFAnnot_GetFontSize, "f", form, annotation)
    scale = abs(complex(canvas.matrix.a, canvas.matrix.b))
    is_box = (
        len(text) == 1
        and outputs(call.FPDFAnnot_GetNumberValue, "f", annotation, b"MaxLen")[0] == 1
    )
    return Field(re.sub(r"[^\S\r\n]", " ", text), rect, max(points, 0) * scale, is_box=is_box)


def _field_without_form(annotation: int, rect: Rect) -> Field | None:
    """Merging files can lose the form. PDFium then shows no value, but poppler and MuPDF do."""
    if string(call.FPDFAnnot_GetStringValue, annotation, b"FT") not in ("Tx", "Ch"):
        return None
    text = string(call.FPDFAnnot_GetStringValue, annotation, b"V")
    (flags,) = outputs(call.FPDFAnnot_GetNumberValue, "f", annotation, b"Ff")
    return Field("[password]" if text and int(flags) & _PASSWORD else text, rect)
