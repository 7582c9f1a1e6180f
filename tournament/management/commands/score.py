import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

import scoring
from scoring import SIDES, GameState, Refusal, Sheet
from tournament.domain.house_rules.json_text import numbered_lines, parse
from tournament.domain.text_files import decode
from tournament.domain.words import count

ENDINGS = {
    "forfeit": "by forfeit",
    "result": "by a recorded result",
    "boston": "with a Boston",
    "sets": "because the other side is out on sets",
    "reneges": "because the other side is out on reneges",
    "floor": "because the other side fell to the floor",
    "target": "by reaching the target",
    "hands": "after the last hand",
    "time": "on time",
}


class Command(BaseCommand):
    help = "Score game sheets, one JSON object a line. Exits 1 if any is refused."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the game sheets; - is standard input")
        parser.add_argument("--json", action="store_true", help="answer each line with one line of JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        answer = self._for_scripts if options["json"] else self._for_people
        refused = False
        lines = list(numbered_lines(decode(_read(options["file"])).text))
        if not lines:
            self.stderr.write("There are no game sheets to score: the input is empty.")
        for number, line in lines:
            if not options["json"]:
                self.stdout.write(f"Line {number}")
            try:
                sheet = _sheet(line)
                for warning in sheet.warnings:
                    self.stderr.write(_ascii(f"Line {number}: {warning}"))
                answer(sheet)
            except Refusal as refusal:
                refused = True
                self.stdout.write(_as_json(refusal) if options["json"] else _as_text(refusal))
        if refused:
            sys.exit(1)

    def _for_scripts(self, sheet: Sheet) -> None:
        state = scoring.replay(sheet.rules, sheet.entries, sheet.start)
        self.stdout.write(json.dumps(scoring.write_state(state)))

    def _for_people(self, sheet: Sheet) -> None:
        state = sheet.start
        if state != GameState():
            self.stdout.write(f"  Carried in after {count(state.hands, 'hand')}: {_scores(state)}.")
        for step in scoring.steps(sheet.rules, sheet.entries, state):
            state = step.state
            for line in _explain(step):
                self.stdout.write(f"  {line}")
        for side in SIDES:
            tally = state[side]
            counts = f"{count(tally.bags, 'bag')}, {count(tally.sets, 'set')}"
            self.stdout.write(f"  Side {side}: {tally.score} ({counts})")
        self.stdout.write(f"  {_outcome(state)}\n\n")


def _read(name: str) -> bytes:
    try:
        return sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None


def _sheet(line: str) -> Sheet:
    try:
        data = parse(line)
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{refusal.message} Each line must hold one whole game sheet.") from None
    return scoring.read_sheet(data)


def _explain(step: scoring.Step) -> Iterator[str]:
    match step.entry:
        case _ if step.scored:
            yield f"Hand {step.state.hands}"
            for side in SIDES:
                yield f"  {side} {step.state[side].score:>5}  {step.scored[side].explanation}"
        case scoring.Penalty(penalized, points):
            yield f"Penalty: side {penalized} loses {points}. Now {_scores(step.state)}."
        case scoring.Bonus(rewarded, points):
            yield f"Bonus: side {rewarded} gains {points}. Now {_scores(step.state)}."
        case scoring.Forfeit(forfeited):
            yield "Both sides forfeit." if forfeited == "both" else f"Side {forfeited} forfeits."
        case scoring.Result(winner):
            yield f"Result: side {winner} won."
        case _:
            yield "Time is called."


def _scores(state: GameState) -> str:
    return f"a {state.a.score}, b {state.b.score}"


def _outcome(state: GameState) -> str:
    if state.ended_by is None:
        return "The game is not over."
    return f"Side {state.winner} wins {ENDINGS[state.ended_by]}." if state.winner else "Nobody wins."


def _as_json(refusal: Refusal) -> str:
    return json.dumps({"error": {"code": refusal.code, "entry": refusal.entry, "message": refusal.message}})


def _as_text(refusal: Refusal) -> str:
    where = f" at entry {refusal.entry}" if refusal.entry else ""
    return _ascii(f"  Refused{where} ({refusal.code}): {refusal.message}\n\n")


def _ascii(text: str) -> str:
    """Escape non-ASCII text, which a Windows console may be unable to print."""
    return text.encode("ascii", "backslashreplace").decode()
