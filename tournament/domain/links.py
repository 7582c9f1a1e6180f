"""A link that a host gives and the public follows."""

from urllib.parse import urlsplit


def is_web_link(link: str) -> bool:
    """It starts with http:// or https://, names a host, and has nothing in it that a browser would skip."""
    try:
        parts = urlsplit(link)
    except ValueError:
        return False
    plain = link.isprintable() and " " not in link and "\\" not in link
    return plain and parts.scheme in ("http", "https") and bool(parts.hostname) and "@" not in parts.netloc
