"""The window's colors, type and shapes, which follow static/shared/tokens.css on every system."""

import math
import tkinter as tk
from tkinter import font, ttk

import segno

FELT, FELT_LIGHT, FELT_MUTED = "#0d1b17", "#24473e", "#b5c7bf"
PAPER, PAPER_DARK, CARD, LINE, EDGE = "#f7f5ef", "#edeae0", "#ffffff", "#dbd7ca", "#7d8781"
INK, MUTED, GOLD, GOLD_LIGHT, BLUE, BAD = "#14201c", "#56635e", "#f2c14e", "#f7d47e", "#1d5fb8", "#b3261e"
NOTICE = "#fcf0cd"
LIGHTS = {"good": "#4cc98a", "waiting": GOLD, "bad": "#ff7b72"}
# A label's ground, color, size and whether it is bold.
LABELS = {
    "Brand": (FELT, GOLD, 15, True),
    "Headline": (FELT, CARD, 26, True),
    "Detail": (FELT, FELT_MUTED, 14, False),
    "Notice": (NOTICE, INK, 14, False),
    "Title": (CARD, INK, 18, True),
    "Card": (CARD, INK, 14, False),
    "Address": (CARD, BLUE, 21, True),
    "Hint": (CARD, MUTED, 13, False),
    "About": (PAPER, MUTED, 12, False),
}
GROUNDS = {"Felt": FELT, "Paper": PAPER, "Card": CARD, "Notice": NOTICE}
# A button's text, fill, fill under the pointer, and edge.
BUTTONS = {
    "Primary.Felt": (FELT, GOLD, GOLD_LIGHT, GOLD),
    "Primary.Card": (CARD, FELT, FELT_LIGHT, FELT),
    "Danger.Card": (BAD, CARD, PAPER_DARK, BAD),
    "Plain.Card": (INK, CARD, PAPER_DARK, EDGE),
    "Plain.Paper": (INK, CARD, PAPER_DARK, EDGE),
    "Plain.Notice": (INK, CARD, PAPER_DARK, EDGE),
}


class Theme:
    def __init__(self, root: tk.Tk) -> None:
        self.root = root
        # A Mac reports 72 dots to the inch, and scales everything itself.
        self.scale = max(1.0, root.winfo_fpixels("1i") / 96)
        self.family = font.nametofont("TkDefaultFont").actual("family")
        self.images: list[tk.PhotoImage] = []
        self.style = style = ttk.Style(root)
        style.theme_use("clam")
        for name, color in GROUNDS.items():
            style.configure(f"{name}.TFrame", background=color)
        for name, fill, edge in (("Card", CARD, LINE), ("Notice", NOTICE, GOLD)):
            self._element(f"{name}.box", self._box(fill, edge, PAPER, radius=12, size=96), radius=12)
            style.layout(f"{name}Box.TFrame", [(f"{name}.box", {"sticky": "nsew"})])
        for name, (ground, color, size, bold) in LABELS.items():
            style.configure(f"{name}.TLabel", background=ground, foreground=color, font=self.font(size, bold))
        for name, colors in BUTTONS.items():
            self._button(name, *colors)
        style.configure("TCombobox", padding=self.px(6), arrowsize=self.px(16), bordercolor=EDGE)
        style.map(
            "TCombobox",
            fieldbackground=[("readonly", CARD)],
            background=[("readonly", PAPER_DARK)],
            foreground=[("readonly", INK)],
            selectbackground=[("readonly", CARD)],
            selectforeground=[("readonly", INK)],
        )
        root.option_add("*TCombobox*Listbox.font", self.font(14))

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def font(self, size: int, bold: bool = False) -> tuple[str, int, str]:
        return self.family, -self.px(size), "bold" if bold else "normal"

    def light(self, color: str) -> tk.PhotoImage:
        return self._box(color, color, FELT, radius=7, size=14)

    def qr(self, text: str, about: int) -> tk.PhotoImage:
        code = segno.make_qr(text, error="m")
        scale = int(self.px(about) // code.symbol_size(border=2)[0])
        return tk.PhotoImage(master=self.root, data=code.png_data_uri(scale=scale, border=2).split(",")[1])

    def _button(self, name: str, text: str, fill: str, hover: str, edge: str) -> None:
        look, place = name.split(".")
        ground, dark = GROUNDS[place], place == "Felt"
        off, ring = (FELT_LIGHT, CARD) if dark else (PAPER_DARK, BLUE)
        self._element(
            f"{look}{place}.box",
            self._box(fill, edge, ground),
            ("disabled", self._box(off, off, ground)),
            ("focus", self._box(fill, ring, ground, line=2)),
            ("active", self._box(hover, edge, ground)),
        )
        inside = [("Button.padding", {"sticky": "nsew", "children": [("Button.label", {"sticky": "nsew"})]})]
        style = f"{name}.TButton"
        self.style.layout(style, [(f"{look}{place}.box", {"sticky": "nsew", "children": inside})])  # type: ignore[list-item]
        self.style.configure(
            style,
            font=self.font(17 if dark else 14, bold=look == "Primary"),
            foreground=text,
            padding=(self.px(22), self.px(12)) if dark else (self.px(13), self.px(8)),
            width=0,
        )
        self.style.map(style, foreground=[("disabled", FELT_MUTED if dark else EDGE)])

    def _element(
        self, name: str, image: tk.PhotoImage, *states: tuple[str, tk.PhotoImage], radius: int = 8
    ) -> None:
        """A rounded box that stretches to any size."""
        self.images += [image, *(each for _, each in states)]
        self.style.element_create(
            name, "image", image, *states, border=self.px(radius), padding=0, sticky="nsew"
        )

    def _box(
        self, fill: str, edge: str, ground: str, radius: int = 8, size: int = 32, line: int = 1
    ) -> tk.PhotoImage:
        """An antialiased rounded box, drawn pixel by pixel since Tk has no smooth curves."""
        side, corner, width = self.px(size), self.px(radius), self.px(line)
        inner, rim, outer = (
            [part / 257 for part in self.root.winfo_rgb(each)] for each in (fill, edge, ground)
        )
        beyond = [max(abs(at + 0.5 - side / 2) - (side / 2 - corner), 0) for at in range(side)]

        def color(x: float, y: float) -> str:
            depth = corner - math.hypot(x, y) + 0.5
            covered, filled = min(max(depth, 0), 1), min(max(depth - width, 0), 1)
            mixed = (
                a * filled + b * (covered - filled) + c * (1 - covered)
                for a, b, c in zip(inner, rim, outer, strict=True)
            )
            return "#" + "".join(f"{round(part):02x}" for part in mixed)

        colors = {(x, y): color(x, y) for x in set(beyond) for y in set(beyond)}
        image = tk.PhotoImage(master=self.root, width=side, height=side)
        image.put([[colors[x, y] for x in beyond] for y in beyond])
        return image
