"""Which font draws each letter. Pillow has no fallback of its own, and would draw a box for a missing one."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from io import BytesIO
from typing import NamedTuple
from unicodedata import bidirectional, category, normalize

from PIL import Image, ImageDraw, ImageFont, features

from tournament.infra import assets

INTER = ("fonts/inter-latin.woff2", "fonts/inter-latin-ext.woff2")
INSTALLED = (
    *("segoeuib.ttf", "msyhbd.ttc", "YuGothB.ttc", "malgunbd.ttf", "ebrimabd.ttf", "seguisym.ttf"),
    *("Arial Bold.ttf", "Arial Unicode.ttf", "Apple Symbols.ttf"),
    *("NotoSans-Bold.ttf", "DejaVuSans-Bold.ttf", "NotoSansCJK-Bold.ttc", "DroidSansFallbackFull.ttf"),
)
"""Windows's, a Mac's and Linux's. Pillow finds them by name."""
EMOJI_FONTS = (("seguiemj.ttf", 128), ("Apple Color Emoji.ttc", 160), ("NotoColorEmoji.ttf", 109))
"""Each with a size that it has."""
EMOJI, SPADE, LOST = "emoji", "♠", "…"
CAN_SHAPE = bool(features.check("raqm"))
"""Without it, Pillow neither joins letters nor writes from right to left."""

_JOINED_ON = "[\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"
_CLUSTER = re.compile(f"[\U0001f1e6-\U0001f1ff]{{2}}|.(?:{_JOINED_ON}|\u200d[\u2600-\U0001faff])*")
_IS_EMOJI = re.compile("[\u231a-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]")
_NEEDS_SHAPING = re.compile("[\u0590-\u0dff\u0f00-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc]")


class Run(NamedTuple):
    text: str
    face: str
    """A font's file, or `EMOJI` or `SPADE` for one sign that is pasted in."""


@lru_cache(maxsize=4096)
def runs(text: str) -> tuple[Run, ...]:
    """The text from left to right. A sign that no font has is dropped, and such letters become "…"."""
    found: list[Run] = []
    for run in filter(None, map(_run_of, _CLUSTER.findall(normalize("NFC", text)))):
        last = found[-1] if found else Run("", "")
        # A space stays with the word before it, so that words from right to left keep their order.
        joins = run.face == last.face or (run.text == " " and _is_backward(last))
        if not joins or last.face in (EMOJI, SPADE):
            found.append(run)
        elif not (run.text == LOST and last.text.endswith(LOST)):
            found[-1] = Run(last.text + run.text, last.face)
    return tuple(each for run in found for each in _without_its_last_space(run))


def legible(*names: str) -> str:
    """The first of these that can be drawn with all of its letters, or else the last."""

    def is_whole(name: str) -> bool:
        drawn = "".join(run.text for run in runs(name))
        return bool(drawn.strip()) and (LOST in name or LOST not in drawn)

    return next(filter(is_whole, names), names[-1])


@lru_cache(maxsize=96)
def font(face: str, size: int, weight: int = 400) -> ImageFont.FreeTypeFont:
    if face not in INTER:
        return ImageFont.truetype(_installed(face, size=32) or face, size)
    inter = ImageFont.truetype(BytesIO(assets.contents()[face]), size)
    inter.set_variation_by_axes([weight])
    return inter


@lru_cache(maxsize=128)
def emoji(cluster: str) -> Image.Image | None:
    for name, size in EMOJI_FONTS:
        if path := _installed(name, size):
            colored = ImageFont.truetype(path, size)
            if not _draws(colored, cluster[0]):
                return None
            # Where a family or a flag cannot be joined into one sign, its first part stands for it.
            text = cluster if colored.getlength(cluster) < 1.5 * colored.getlength(cluster[0]) else cluster[0]
            sign = Image.new("RGBA", (2 * size, 2 * size))
            ImageDraw.Draw(sign).text((size, size), text, font=colored, anchor="mm", embedded_color=True)
            return sign.crop(drawn) if (drawn := sign.getbbox()) else None
    return None


def _run_of(cluster: str) -> Run | None:
    letter = cluster[0]
    if letter == SPADE:
        return Run(SPADE, SPADE)
    if letter.isspace():
        return Run(" ", INTER[0])
    if category(letter).startswith("C"):
        return None
    if _IS_EMOJI.match(letter) and emoji(cluster):
        return Run(cluster, EMOJI)
    bare = "".join(part for part in normalize("NFKD", letter) if not category(part).startswith("M"))
    for each in (letter, bare):
        if each and (face := _face_with(each[0])) and all(_face_with(part) == face for part in each):
            return Run(each, face)
    return Run(LOST, INTER[0]) if letter.isalnum() else None


@lru_cache(maxsize=4096)
def _face_with(letter: str) -> str | None:
    if _NEEDS_SHAPING.match(letter) and not CAN_SHAPE:
        return None
    faces = (face for face in (*INTER, *INSTALLED) if face in INTER or _installed(face, size=32))
    return next((face for face in faces if _draws(font(face, 32), letter)), None)


def _draws(candidate: ImageFont.FreeTypeFont, letter: str) -> bool:
    """Whether the letter looks different from one that no font has."""

    def look(text: str) -> tuple[object, bytes]:
        mask = candidate.getmask(text, "L")
        return mask.size, bytes(mask)

    missing = look("\U0010ffff")
    # A mark on its own is drawn on a dotted circle, or beside the box.
    return look(letter) != missing and not (
        category(letter).startswith("M") and candidate.getlength(letter) >= candidate.getlength("\U0010ffff")
    )


@cache
def _installed(name: str, size: int) -> str | None:
    with suppress(OSError):
        return str(ImageFont.truetype(name, size).path)
    return None


def _is_backward(run: Run) -> bool:
    return any(bidirectional(letter) in ("R", "AL") for letter in run.text)


def _without_its_last_space(run: Run) -> tuple[Run, ...]:
    """Or the space would be drawn at the far end of a run from right to left."""
    if _is_backward(run) and run.text.endswith(" "):
        return Run(run.text.rstrip(), run.face), Run(" ", INTER[0])
    return (run,)
