"""The pages of a PDF: the text that they show, and pictures of what has none.

`document` opens the file, `damage` tests its streams, and `page` joins the rest: `annotations`,
`objects` and `glyphs` ask PDFium what is there, `hidden` and `fonts` test it, and `typeset` makes
lines of it.
"""
