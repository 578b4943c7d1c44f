"""Reading a PDF back, for any test that checks what was printed."""

from contextlib import closing

import pypdfium2


def page_texts(pdf):
    """Each page's text, with single spaces and no line ends."""
    with closing(pypdfium2.PdfDocument(pdf)) as file:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in file]


def pdf_text(pdf):
    return " ".join(page_texts(pdf))
