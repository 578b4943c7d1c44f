"""A QR code on the screen."""

from PySide6.QtGui import QImage, QPixmap

from rummyclub.printing.codes import code_rows


def code_picture(text: str, widest: int) -> QPixmap:
    """Black on white in either theme, which every camera reads."""
    rows = code_rows(text)
    count = len(rows)
    greys = bytes(0 if dark else 255 for line in rows for dark in line)
    image = QImage(greys, count, count, count, QImage.Format.Format_Grayscale8)
    side = widest // count * count
    return QPixmap.fromImage(image.scaled(side, side))
