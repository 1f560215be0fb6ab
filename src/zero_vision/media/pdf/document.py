"""Opening a PDF, and lending its pages one at a time."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager

from ...errors import UnreadableError
from ...messages import Message, Option
from .canvas import Canvas
from .damage import Inspector
from .pdfium import LOCK, call, raw

# PDFium keeps every object that it has parsed, so a long document is opened afresh now and then.
_PAGES_BETWEEN_OPENINGS = 40


class Pdf:
    def __init__(self, data: bytes, name: str, password: str | None = None) -> None:
        self._data, self._name, self._password = data, name, password
        self._document: int | None = None
        self._form: int | None = None
        self._form_settings = raw.FPDF_FORMFILLINFO(version=2)
        self._lent = 0
        with LOCK:
            self._open()
            self.count: int = call.FPDF_GetPageCount(self._document)
            self.is_xfa: bool = call.FPDF_GetFormType(self._document) == raw.FORMTYPE_XFA_FULL
            self.attachments: int = call.FPDFDoc_GetAttachmentCount(self._document)
        if self.count < 1:
            self.close()
            raise self._damaged()
        self._inspector = Inspector(len(data), self.count)

    def close(self) -> None:
        with LOCK:
            form, document, self._form, self._document = self._form, self._document, None, None
            if form:
                call.FPDFDOC_ExitFormFillEnvironment(form)
            if document:
                call.FPDF_CloseDocument(document)

    @contextmanager
    def page(self, number: int) -> Iterator[Canvas]:
        with LOCK:
            self._lent += 1
            if self._lent % _PAGES_BETWEEN_OPENINGS == 0:
                self.close()
                self._open()
            canvas = Canvas(self._document or 0, self._form, number)
        if not canvas.handle:
            raise self._damaged()
        try:
            with LOCK:
                is_blank = not call.FPDFPage_CountObjects(canvas.handle)
                canvas.is_damaged = self._inspector.is_damaged(
                    self._document or 0, number, is_blank=is_blank
                )
            yield canvas
        finally:
            canvas.close()

    def _open(self) -> None:
        typed = (self._password or "").encode("utf-8", "replace")
        # A password that is meant for other files must not shut one that opens without any.
        for password in dict.fromkeys([typed, b""]):
            self._document = call.FPDF_LoadMemDocument64(self._data, len(self._data), password)
            if self._document:
                break
        else:
            raise self._refusal(call.FPDF_GetLastError())
        if call.FPDF_GetFormType(self._document) != raw.FORMTYPE_NONE:
            settings = ctypes.byref(self._form_settings)
            self._form = call.FPDFDOC_InitFormFillEnvironment(self._document, settings)

    def _refusal(self, error: int) -> UnreadableError:
        start = f"{self._name}: the PDF is encrypted"
        if error == raw.FPDF_ERR_SECURITY:
            message = f"{start} in a way that needs more than a password; save a copy without it"
            return UnreadableError(message, "ENCRYPTED")
        if error != raw.FPDF_ERR_PASSWORD:
            return self._damaged()
        cause = ", and that password is wrong; correct " if self._password else "; give "
        remedy = Message(Option("password"), " or ZEROVISION_PDF_PASSWORD")
        return UnreadableError(Message(start, cause, remedy), "ENCRYPTED")

    def _damaged(self) -> UnreadableError:
        return UnreadableError(f"{self._name}: the PDF is cut off or damaged; export it again")
