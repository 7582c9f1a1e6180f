"""What a channel carries: plain JSON values, and fragments of a page."""

import json
import re
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

Pieces = dict[str, object]
_INDENT = re.compile(r"\n\s*")


@dataclass(frozen=True)
class Fragment:
    """A template and the one value that it shows. Equal fragments are not rendered twice.

    So the value holds no model rows, which compare by their keys alone.
    """

    template: str
    shown: object

    def __str__(self) -> SafeString:
        return SafeString(_INDENT.sub(" ", render_to_string(self.template, {"shown": self.shown})).strip())


def encode(piece: object) -> bytes:
    value = str(piece) if isinstance(piece, Fragment) else piece
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
