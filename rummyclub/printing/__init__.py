"""A document to PDF, and a PDF to pixels. ReportLab and PDFium load on first use."""

from rummyclub.printing.pdf import render_pdf
from rummyclub.printing.preview import PageImage, page_count, page_image

__all__ = ["PageImage", "page_count", "page_image", "render_pdf"]
