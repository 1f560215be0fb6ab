"""An open page, and drawing any part of it."""

import ctypes
import math
from collections.abc import Collection

from PIL import Image

from ...text.sheets import Rect
from .geometry import to_pixels
from .pdfium import LOCK, call, raw, record


class Canvas:
    def __init__(self, document: int, form: int | None, number: int) -> None:
        self._document, self.form, self._index = document, form, number - 1
        self._is_flat = False
        self.is_damaged = False
        self.handle: int = call.FPDF_LoadPage(document, self._index) or 0
        if self.handle and form:
            call.FORM_OnAfterLoadPage(self.handle, form)
        left, top, right, bottom = record(call.FPDF_GetPageBoundingBox, "ffff", self.handle)
        self._box = Rect(left, bottom, right, top)
        self.matrix, self.size = to_pixels(self._box, call.FPDFPage_GetRotation(self.handle))

    def close(self) -> None:
        with LOCK:
            handle, self.handle = self.handle, 0
            if handle:
                if self.form:
                    call.FORM_OnBeforeClosePage(handle, self.form)
                call.FPDF_ClosePage(handle)

    def flatten(self) -> None:
        """Make the annotations that show a part of the page's content, in memory only.

        There must be at least one. PDFium draws them as one form at the end of the page, but also
        cuts the page off from the fonts and pictures that it inherits. So only that form is taken.
        """
        # Flattening overlooks a box that the page inherits.
        call.FPDFPage_SetMediaBox(self.handle, *self._box)
        call.FPDFPage_SetCropBox(self.handle, *self._box)
        if call.FPDFPage_Flatten(self.handle, raw.FLAT_NORMALDISPLAY) != raw.FLATTEN_SUCCESS:
            return
        self._is_flat = True
        flat = call.FPDF_LoadPage(self._document, self._index)
        try:
            last = call.FPDFPage_GetObject(flat, call.FPDFPage_CountObjects(flat) - 1)
            is_form = call.FPDFPageObj_GetType(last) == raw.FPDF_PAGEOBJ_FORM
            if is_form and call.FPDFPage_RemoveObject(flat, last):
                call.FPDFPage_InsertObject(self.handle, last)
        finally:
            call.FPDF_ClosePage(flat)

    def drop_annotations(self) -> None:
        """Draw none of them from now on."""
        self._is_flat = True

    def draw(
        self, area: Rect | None = None, zoom: float = 1, without: Collection[int] = ()
    ) -> Image.Image:
        """`area` is in pixels of the page. The objects in `without` are left out."""
        area = area or Rect(0, 0, *self.size)
        size = max(1, math.ceil(area.width * zoom)), max(1, math.ceil(area.height * zoom))
        whole = self.matrix.rect(*self._box)
        place = [round(x * zoom) for x in (-area.left, -area.top, whole.width, whole.height)]
        pixels = ctypes.create_string_buffer(4 * size[0] * size[1])
        flags = 0 if self._is_flat else raw.FPDF_ANNOT
        with LOCK:
            bitmap = call.FPDFBitmap_CreateEx(*size, raw.FPDFBitmap_BGRx, pixels, 4 * size[0])
            try:
                for handle in without:
                    call.FPDFPageObj_SetIsActive(handle, False)
                call.FPDFBitmap_FillRect(bitmap, 0, 0, *size, 0xFFFFFFFF)
                call.FPDF_RenderPageBitmap(bitmap, self.handle, *place, 0, flags)
                if self.form and not self._is_flat:
                    call.FPDF_FFLDraw(self.form, bitmap, self.handle, *place, 0, flags)
            finally:
                for handle in without:
                    call.FPDFPageObj_SetIsActive(handle, True)
                call.FPDFBitmap_Destroy(bitmap)
        return Image.frombytes("RGB", size, memoryview(pixels), "raw", "BGRX")
