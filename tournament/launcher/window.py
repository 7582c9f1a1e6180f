"""Draws the screen with Tk, and passes on button presses."""

import tkinter as tk
from pathlib import Path
from tkinter import ttk

from tournament.launcher import theme
from tournament.launcher.screen import Button, Card, Screen, screen_of
from tournament.launcher.session import Session

WIDTH, MARGIN, CARD_HEIGHT, QR_SIZE = 660, 24, 208, 174
INSIDE = WIDTH - 4 * MARGIN
ICON = Path(__file__).with_name("icon.png")
"""Drawn when the app is packaged."""


class Window:
    def __init__(self, root: tk.Tk, session: Session, version: str) -> None:
        self.root, self.session, self.version = root, session, version
        self.theme = theme.Theme(root)
        self.px = self.theme.px
        self.lights = {name: self.theme.light(color) for name, color in theme.LIGHTS.items()}
        self.shown: dict[str, object] = {}
        self.buttons: dict[str, ttk.Button] = {}
        self.choice: ttk.Combobox | None = None
        root.title("Spadework")
        root.resizable(False, False)
        root.configure(background=theme.PAPER)
        root.columnconfigure(0, minsize=self.px(WIDTH))
        root.rowconfigure(2, minsize=self.px(CARD_HEIGHT + MARGIN))
        if ICON.exists():
            self.icon = tk.PhotoImage(master=root, file=ICON)
            root.iconphoto(True, self.icon)
        root.protocol("WM_DELETE_WINDOW", self._close)
        root.bind("<Escape>", lambda _: session.ask(None))
        root.bind_class("TButton", "<Return>", "%W invoke")
        if root.tk.call("tk", "windowingsystem") == "aqua":
            root.createcommand("::tk::mac::Quit", self._close)
            root.createcommand("::tk::mac::ReopenApplication", self.come_forward)
        self.refresh()

    def come_forward(self) -> None:
        self.root.deiconify()
        self.root.lift()
        self.root.attributes("-topmost", True)
        self.root.after(200, self.root.attributes, "-topmost", False)
        self.root.focus_force()

    def refresh(self) -> None:
        """Redraw only the parts that have changed, so that a list stays open and the focus stays put."""
        screen = screen_of(self.session)
        head = (screen.light, screen.headline, screen.detail, screen.desk)
        parts = {
            "head": (head, self._head),
            "notice": (screen.notice, self._notice),
            "card": (screen.card, self._card),
            "online": (screen.online, self._online),
            "foot": ((screen.tools, screen.quit), self._foot),
        }
        for row, (name, (content, draw)) in enumerate(parts.items()):
            if self.shown.get(name) != content:
                self.shown[name] = content
                old = self.root.grid_slaves(row=row)
                draw(screen, row)
                for widget in old:
                    widget.destroy()
        self.buttons = {label: button for label, button in self.buttons.items() if button.winfo_exists()}

    def _close(self) -> None:
        self.session.ask_to_quit()
        if self.session.question:
            self.come_forward()

    def _head(self, screen: Screen, row: int) -> None:
        px = self.px
        head = ttk.Frame(self.root, style="Felt.TFrame", padding=(px(MARGIN), px(16), px(MARGIN), px(20)))
        head.grid(row=row, sticky="ew")
        head.columnconfigure(1, weight=1)
        self._label(head, "♠ Spadework", "Brand").grid(row=0, columnspan=2, sticky="w", pady=(0, px(12)))
        ttk.Label(head, image=self.lights[screen.light], background=theme.FELT).grid(row=1, padx=(0, px(8)))
        self._label(head, screen.headline, "Headline").grid(row=1, column=1, sticky="w")
        self._label(head, screen.detail, "Detail").grid(row=2, columnspan=2, sticky="w")
        self._button(head, screen.desk, "Felt").grid(row=1, column=2, rowspan=2)

    def _notice(self, screen: Screen, row: int) -> None:
        if not screen.notice:
            return
        px = self.px
        box = ttk.Frame(self.root, style="NoticeBox.TFrame", padding=(px(MARGIN), px(8), px(10), px(8)))
        box.grid(row=row, sticky="ew", padx=px(MARGIN), pady=(px(16), 0))
        self._button(box, Button("OK", lambda: self.session.say("")), "Notice").pack(side="right")
        self._label(box, screen.notice, "Notice", INSIDE - 56).pack(side="left")

    def _card(self, screen: Screen, row: int) -> None:
        px, card = self.px, screen.card
        box = ttk.Frame(self.root, style="CardBox.TFrame", padding=(px(MARGIN), px(16)))
        box.grid(row=row, sticky="nsew", padx=px(MARGIN), pady=(px(18), 0))
        if card.qr:
            self.qr = self.theme.qr(card.qr, QR_SIZE)
            ttk.Label(box, image=self.qr, background=theme.CARD).pack(side="left", padx=(0, px(16)))
        words = ttk.Frame(box, style="Card.TFrame")
        words.pack(side="left", fill="x", expand=True)
        width = INSIDE - (QR_SIZE + 20 if card.qr else 0)
        self._label(words, card.title, "Title", width).pack(anchor="w")
        self._label(words, card.text, "Card", width).pack(anchor="w", pady=(px(4), 0))
        if card.address:
            self._label(words, card.address, "Address", width).pack(anchor="w", pady=(px(6), 0))
        if card.hint:
            self._label(words, card.hint, "Hint", width).pack(anchor="w", pady=(px(6), 0))
        if card.choices:
            labels = [label for label, _ in card.choices]
            self.choice = ttk.Combobox(words, values=labels, state="readonly", font=self.theme.font(14))
            self.choice.current(0)
            self.choice.pack(fill="x", pady=(px(10), 0))
        for button in card.buttons:
            made = self._button(words, button, "Card", card)
            made.pack(side="left", padx=(0, px(6)), pady=(px(12), 0))
            if self.session.question and button.look == "Primary":
                made.focus_set()

    def _online(self, screen: Screen, row: int) -> None:
        if not screen.online:
            return
        px = self.px
        box = ttk.Frame(self.root, style="CardBox.TFrame", padding=(px(MARGIN), px(10), px(12), px(10)))
        box.grid(row=row, sticky="ew", padx=px(MARGIN), pady=(px(10), 0))
        self._button(box, screen.online.button, "Card").pack(side="right")
        self._label(box, screen.online.text, "Card", INSIDE - 170).pack(side="left")

    def _foot(self, screen: Screen, row: int) -> None:
        px = self.px
        foot = ttk.Frame(self.root, style="Paper.TFrame", padding=(px(MARGIN), px(16), px(MARGIN), px(14)))
        foot.grid(row=row, sticky="ew")
        about = f"Version {self.version}. Events and backups are kept in {self.session.folder}"
        small_print = self._label(foot, about, "About", WIDTH - 2 * MARGIN)
        small_print.pack(side="bottom", anchor="w", pady=(px(12), 0))
        for button in screen.tools:
            self._button(foot, button, "Paper").pack(side="left", padx=(0, px(8)))
        self._button(foot, screen.quit, "Paper").pack(side="right")

    def _label(self, parent: tk.Misc, text: str, style: str, width: int = 0) -> ttk.Label:
        return ttk.Label(parent, text=text, style=f"{style}.TLabel", wraplength=self.px(width))

    def _button(self, parent: tk.Misc, button: Button, ground: str, card: Card | None = None) -> ttk.Button:
        def press() -> None:
            if button.takes_choice and card and self.choice:
                button.press(card.choices[self.choice.current()][1])
            else:
                button.press()
            self.refresh()

        made = ttk.Button(parent, text=button.label, command=press, style=f"{button.look}.{ground}.TButton")
        made.state(["!disabled" if button.enabled else "disabled"])
        self.buttons[button.label] = made
        return made
