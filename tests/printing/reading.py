"""Reading a PDF back, for any test that checks what was printed."""

from rummyclub.printing.preview import opened


def page_texts(pdf):
    """Each page's text, with single spaces and no line ends."""
    with opened(pdf) as file:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in file]


def pdf_text(pdf):
    return " ".join(page_texts(pdf))
