"""QR codes for pages."""

import segno
from django.utils.safestring import SafeString, mark_safe


def svg(text: str) -> SafeString:
    """Black on white, as wide as its container. The text is only drawn, never written into the markup."""
    drawing = segno.make_qr(text, error="m").svg_inline(omitsize=True, border=2, light="#fff", svgclass="qr")
    return mark_safe(drawing.replace("<svg ", '<svg role="img" aria-label="QR code" ', 1))
