"""The roster preview's form, which carries the whole roster, so nothing is stored until it is added."""

from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from hashlib import sha256

from django.core import signing
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict

from scoring import Refusal
from tournament.domain.rosters.columns import Column, columns_of
from tournament.domain.rosters.files import read_file, spellings
from tournament.domain.rosters.layout import find_layout
from tournament.domain.rosters.reading import choose_sheet
from tournament.domain.rosters.values import MAX_BYTES, NAME_ROLES, Layout, Role, RosterRow, Worksheet
from tournament.domain.text_files import ENCODINGS

ROLE_LABELS = {
    Role.OTHER: "Leave out",
    Role.TEAM: "Team name",
    Role.PLAYER: "Player(s)",
    Role.FIRST: "First name",
    Role.LAST: "Last name",
    Role.SEED: "Seed",
    Role.CONTACT: "Contact",
    Role.PAID: "Paid",
    Role.PRICE: "Amount, if paid",
}
_SALT = "roster-preview-by-commas"
_OUT_OF_DATE = "That preview is out of date. Paste or upload the list again."


@dataclass(frozen=True)
class Preview:
    sheets: list[Worksheet]
    sheet: Worksheet
    layout: Layout
    encoding: str = ""
    """The encoding that was guessed or chosen, if the file leaves it open."""
    source: str = ""
    """In that case the file's bytes, as Latin-1, so that they can be read again in another."""
    spelled: dict[str, str] = field(default_factory=dict)
    """If the guess is doubtful, one name as each encoding spells it."""

    encodings, role_labels = ENCODINGS, ROLE_LABELS

    @classmethod
    def of(cls, source: "str | UploadedFile[bytes]") -> "Preview":
        if isinstance(source, str):
            sheets = read_file(data := source.encode(errors="replace"), "utf-8")
        else:
            sheets = read_file(data := source.read(MAX_BYTES + 1))
        try:
            sheet = choose_sheet(sheets)
        except Refusal as doubt:
            sheet = replace(sheets[0], warnings=[doubt.message, *sheets[0].warnings])
        guess = sheet.guessed_encoding
        source = data.decode("latin-1") if guess else ""
        return cls(sheets, sheet, find_layout(sheet), guess, source, spellings(data, guess))

    @classmethod
    def posted(cls, data: QueryDict) -> "Preview":
        """The same roster, with the sheet, columns and rows that the director has chosen."""
        try:
            stored, encoding, source, spelled = signing.loads(data.get("sheets", ""), salt=_SALT)
        except signing.BadSignature:
            raise Refusal("bad_input", _OUT_OF_DATE) from None
        sheets = [
            Worksheet(**{**sheet, "rows": [RosterRow(**row) for row in sheet["rows"]]}) for sheet in stored
        ]
        if source and data.get("encoding", encoding) in ENCODINGS.keys() - {encoding}:
            encoding = str(data["encoding"])
            sheets = read_file(source.encode("latin-1"), encoding)
        sheet = next((sheet for sheet in sheets if sheet.name == data.get("sheet")), sheets[0])
        found = find_layout(sheet)
        if data.get("columns_of") == sheet.name:
            chosen = ((data.get(f"column_{index}"), role) for index, role in enumerate(found.roles))
            roles = [Role(choice) if choice in ROLE_LABELS else role for choice, role in chosen]
            used = set(data.getlist("row"))
            left_out = frozenset(row.number for row in sheet.rows if str(row.number) not in used)
            if (roles, left_out) != (found.roles, found.left_out):
                found = replace(found, roles=roles, left_out=left_out, warnings=[])
        return cls(sheets, sheet, found, encoding, source, spelled)

    @property
    def carried(self) -> str:
        sheets = [asdict(sheet) for sheet in self.sheets]
        return signing.dumps([sheets, self.encoding, self.source, self.spelled], salt=_SALT, compress=True)

    @property
    def fingerprint(self) -> str:
        """A hash of the choices, sent back with the form so that only what the director saw is added."""
        choices = (self.sheet.name, self.encoding, self.layout.roles, sorted(self.layout.left_out))
        return sha256(ascii(choices).encode()).hexdigest()[:16]

    @cached_property
    def columns(self) -> list[Column]:
        """Those that have anything in them, with their cells in the rows that are used."""
        columns = columns_of(self.sheet, self.layout)
        return [column for column in columns if any(row.cell(column.index) for row in self.sheet.rows)]

    @property
    def spellings(self) -> list[tuple[str, str, str]]:
        """Each encoding, its everyday name, and the doubtful name as it spells it."""
        return [(encoding, ENCODINGS[encoding], word) for encoding, word in self.spelled.items()]

    @property
    def single_names(self) -> Column | None:
        """The column of names that could be teams' or people's."""
        named = [column for column in self.columns if column.role in NAME_ROLES]
        return named[0] if named and (self.sheet.single_names or len(named) == 1) else None

    @property
    def questions(self) -> list[Column]:
        return [column for column in self.columns if column.index in self.layout.unclear]

    @property
    def rows(self) -> list[tuple[int, bool, list[str]]]:
        """The number of each row, whether it is used, and its cells in those columns."""
        left_out = self.layout.left_out
        return [
            (row.number, row.number not in left_out, [row.cell(column.index) for column in self.columns])
            for row in self.sheet.rows
        ]
