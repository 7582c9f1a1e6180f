import io
import json
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from scoring import Refusal
from tournament.domain.rosters.reading import read_roster
from tournament.domain.rosters.values import MAX_BYTES, Roster
from tournament.domain.text_files import ENCODINGS
from tournament.models import Event
from tournament.queries.teams import summed_up
from tournament.server.serving import database
from tournament.services.lock import writing
from tournament.services.teams import entering


class Command(BaseCommand):
    help = "Read a roster (CSV, TSV, xlsx, xls, ods or a typed list), and add its new teams to an event."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the roster; - is standard input")
        parser.add_argument("--event", metavar="SLUG", help="the event, as in its address: /desk/SLUG/")
        parser.add_argument(
            "--dry-run", action="store_true", help="only show what is read; needs no database"
        )
        parser.add_argument("--sheet", metavar="NAME", help="which sheet of a workbook to read")
        parser.add_argument("--encoding", choices=ENCODINGS, help="a text file's encoding, if it is misread")
        parser.add_argument("--check-in", action="store_true", help="check the new teams in")
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        if bool(options["event"]) == options["dry_run"]:
            raise CommandError("Give either --event SLUG or --dry-run.")
        try:
            roster = read_roster(_read(options["file"]), options["sheet"], options["encoding"])
            added = None if options["dry_run"] else _add(options["event"], roster, options["check_in"])
        except Refusal as refusal:
            message = refusal.message + (" Use --sheet NAME." if refusal.code == "which_sheet" else "")
            if options["json"]:
                self.stdout.write(json.dumps({"error": {"code": refusal.code, "message": message}}))
            raise CommandError(message) from None
        if options["json"]:
            self.stdout.write(json.dumps(_for_scripts(roster, added)))
        else:
            self._for_people(roster, added, options["check_in"])

    def _for_people(self, roster: Roster, added: Roster | None, checked_in: bool) -> None:
        # A Windows console, or a pipe, may have no way to print a name.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        for number, team in enumerate(roster.teams, 1):
            self.stdout.write(f"{number:>4}. {team.name}: {' & '.join(team.players) or 'no players named'}")
        for solo in roster.solos:
            self.stdout.write(f"      {solo.players[0]} needs a partner")
        for warning in (added or roster).warnings:
            self.stdout.write(f"Warning: {warning}")
        if added is None:
            self.stdout.write(f"Read {summed_up(roster)}. Nothing was added.")
            return
        known = len(roster.teams) - len(added.teams)
        self.stdout.write(f"Added {summed_up(added)}; {known} already entered.")
        if added.teams and not checked_in:
            self.stdout.write("Only checked-in teams are drawn. Check them in on the Door page.")


def _read(name: str) -> bytes:
    try:
        if name == "-":
            return sys.stdin.buffer.read(MAX_BYTES + 1)
        with Path(name).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal("cannot_read", f"Cannot read {name}: {error.strerror}.") from None


def _add(slug: str, roster: Roster, checked_in: bool) -> Roster:
    database.ready_for_a_command()
    try:
        events = {event.slug: event for event in Event.objects.filter(casual=False)}
    except DatabaseError:
        raise Refusal(
            "no_such_event", "There is no database to add to. Start Spadework and make an event."
        ) from None
    if slug not in events:
        known = f"The events are: {', '.join(events)}." if events else "Make one in the browser first."
        raise Refusal("no_such_event", f"There is no event “{slug}”. {known}")
    with writing(events[slug], "the import_teams command") as change:
        return entering.import_roster(change, roster, checked_in=checked_in)


def _for_scripts(roster: Roster, added: Roster | None) -> dict[str, object]:
    answer: dict[str, object] = {
        "teams": [{"name": team.name, "players": team.players} for team in roster.teams],
        "solos": [solo.players[0] for solo in roster.solos],
        "warnings": (added or roster).warnings,
    }
    if added is not None:
        answer["added"] = [team.name for team in added.teams]
    return answer
