"""What several pictures have: a heading, a foot, and something to look at."""

from random import Random

from PIL import Image, ImageDraw, ImageFilter

from tournament.drawing import shapes
from tournament.drawing.canvas import CENTER, LEFT, Box, Canvas, Words
from tournament.drawing.fonts import INTER, font
from tournament.drawing.lettering import BOLD, HEAVY
from tournament.drawing.tokens import pixels

_HAND = ("10", "J", "Q", "K", "A")


def heading(canvas: Canvas, name: str, title: str, about: str, *, small: bool = False) -> float:
    """The event's name over a title, beside its logo. Returns where the rest of the picture starts."""
    page, look = canvas.page, canvas.look
    box = page.between(page.top, page.top + (150 if small else 230))
    if look.cover:
        canvas.cover(canvas.whole.between(0, box.bottom + 160), lambda size: shapes.fade(size, 0.3, 0, 2))
    mark = box.across(box.right - (240 if look.logo else 150), box.right)
    if look.logo:
        canvas.framed(mark.inset(0, box.height / 6), look.logo, 8)
    else:
        canvas.spade(mark.inset(0, box.height / 6))
    words = [
        Words(name, "text-l", "gold", BOLD),
        Words(title, "text-3xl", weight=HEAVY),
        Words(about, "text-xs", "felt-muted"),
    ]
    canvas.stack(box.across(box.left, mark.left - pixels("space-3")), words, LEFT)
    return box.bottom + pixels("space-2" if small else "space-3")


def foot(canvas: Canvas, note: str = "") -> float:
    """Who kept the score, and what the picture leaves out. Returns where the rest of it ends."""
    page = canvas.page
    box = page.between(page.bottom - 14, page.bottom + 22)
    credit = box.across(box.right - 300, box.right) if note else box
    canvas.say(credit, "♠ Scored with Spadework", 22, "felt-muted", align=1 if note else CENTER)
    canvas.say(box.across(box.left, box.right - 320), note, 24, "on-felt")
    return box.top - pixels("space-2")


def emblem(canvas: Canvas, box: Box) -> None:
    """The event's logo, or else a hand of spades."""
    if canvas.look.logo:
        width, height = min(box.width, 720), min(box.height * 0.8, 340)
        canvas.framed(box.inset((box.width - width) / 2, (box.height - height) / 2), canvas.look.logo)
        return
    height = round(min(box.height * 0.76, box.width * 0.5) * canvas.shape.zoom)
    for at, rank in enumerate(_HAND, -2):
        card = _card(canvas, rank, height).rotate(-13 * at, Image.Resampling.BILINEAR, expand=True)
        step = height / canvas.shape.zoom
        place = box._replace(left=box.left + 0.24 * step * at, top=box.top + step * (0.03 * at * at - 0.085))
        canvas.paint(place, card, card)


def confetti(canvas: Canvas, seed: str) -> None:
    """Down both sides, clear of the words."""
    rng, whole = Random(seed), canvas.whole
    for _ in range(70):
        x, y = rng.uniform(0, 1) ** 2 * 70, rng.uniform(0, 1) ** 1.6 * whole.height * 0.75
        bit = shapes.spade(rng.randrange(14, 30)) if rng.random() < 0.4 else shapes.rounded((18, 8), 2)
        bit = bit.rotate(rng.uniform(0, 360), Image.Resampling.BICUBIC, expand=True)
        color = rng.choice(("gold", "gold", "felt-edge", "felt-3"))
        canvas.paint(Box(rng.choice((x, whole.width - x)), y, 0, 0), color, bit)


def _card(canvas: Canvas, rank: str, height: int) -> Image.Image:
    width, colors, margin = round(height * 0.7), canvas.colors, height // 16
    card = Image.new("RGBA", (width + 2 * margin, height + 2 * margin))
    outline = shapes.rounded((width, height), height // 16)
    if canvas.look.black_and_white:
        card.paste("black", (margin - 3, margin - 3), shapes.rounded((width + 6, height + 6), margin + 3))
    else:
        shadow = Image.new("L", card.size)
        shadow.paste(110, (margin, margin), outline)
        card.putalpha(shadow.filter(ImageFilter.BoxBlur(margin / 2)))
    is_gold = rank == "A" and not canvas.look.black_and_white
    card.paste(colors["gold" if is_gold else "paper"], (margin, margin), outline)
    ink, x = colors["ink" if canvas.look.black_and_white else "felt"], margin + width * 0.16
    face = font(INTER[0], round(height * 0.13), HEAVY)
    ImageDraw.Draw(card).text((x, margin + height * 0.16), rank, ink, face, anchor="ms")
    for size, left, top in ((0.1, x, margin + height * 0.19), (0.4, card.width / 2, margin + height * 0.32)):
        pip = shapes.spade(round(height * size))
        card.paste(ink, (round(left - pip.width / 2), round(top)), pip)
    return card
