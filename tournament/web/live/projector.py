"""The projector's pieces: every view that can be shown just now, and which of them suits the moment."""

from collections.abc import Mapping
from dataclasses import asdict
from datetime import timedelta

from tournament.domain.stages.buy_backs import price_of
from tournament.domain.stages.situations import Awaits
from tournament.models import Game, Screen
from tournament.published.brackets import Column, drawing
from tournament.published.calls import call_of, line_of
from tournament.published.matchups import matchup, seats, timer_of
from tournament.published.results import final_of, podium
from tournament.published.room import Room
from tournament.published.room_stages import StageView
from tournament.published.score_sheets import score_sheet
from tournament.queries.clock import room_clock
from tournament.web.live.pieces import Fragment, Pieces

View = Screen.View
FINDING_SEATS = timedelta(minutes=5)
"""After this long a game is taken to be under way, though nothing has been entered."""
MOST_SEATS_WITH_OPPONENTS = 54
MOST_BOXES_IN_A_COLUMN = 6
COLUMNS = 3


def wanted_pieces(room: Room) -> Pieces:
    """Without the views that no screen is showing, which would be rendered for nobody."""
    found = pieces(room)
    showing = {f"view:{view}" for view in (found["suits"], *(each.view for each in room.layout.screens))}
    return {name: piece for name, piece in found.items() if name in showing or not name.startswith("view:")}


def pieces(room: Room) -> Pieces:
    scores = {f"game:{game.pk}": _score(room, game) for game in room.open_games}
    final = final_of(room)
    hand_by_hand = _view(View.FINAL, _final(room, final)) if final else {}
    views = room.layout.once("projector", lambda: _between_hands(room))
    return {**views, **hand_by_hand, **scores, "suits": _suits(room, final).value}


def _score(room: Room, game: Game) -> list[int | None]:
    return [None, None, 0] if game.score_is_on_paper(room.event) else [game.score_a, game.score_b, game.hands]


def _suits(room: Room, final: Game | None) -> View:
    stage = room.layout.current
    if room.event.finished_at or room.event.champion_id:
        return View.CHAMPION
    if stage is None or not room.games:
        return View.WELCOME
    seated = [game for game in room.open_games if game.status in Game.AT_TABLE]
    since = room.layout.read_at - FINDING_SEATS
    arriving = [g for g in seated if not g.begun and (g.started_at is None or g.started_at > since)]
    # With a line, tables turn over all the time, and each game is called by itself.
    turning_over = stage.stage.traits.queue and stage.has_results
    if 2 * len(arriving) > len(seated) and seated != [final] and not turning_over:
        return View.SEATS
    if final in seated and final and not final.score_is_on_paper(room.event):
        return View.FINAL
    return View.BRACKET if stage.stage.eliminates else View.STANDINGS


def _between_hands(room: Room) -> Pieces:
    """All that a hand leaves as it was. The page puts the newest scores into these views itself."""
    layout, event, stage = room.layout, room.event, room.layout.current
    clock = room_clock(room.open_games, layout.read_at)
    timer = timer_of(clock, event)
    head = {
        "name": event.name,
        "line": where_play_is(room),
        "announcement": event.announcement,
        "clock": asdict(timer) if timer else None,
    }
    teams = [(team.name, team.checked_in) for team in layout.listed_teams if not team.withdrawn]
    welcome = {"teams": teams, "sign_up": event.sign_up_open, "checking_in": any(here for _, here in teams)}
    found: Pieces = {"head": head, **_view(View.WELCOME, welcome)}
    found |= {f"screen:{each.number}": {"view": each.view, "theme": each.theme} for each in layout.screens}
    found["calls"] = [call for game in room.open_games if (call := call_of(room, game))]
    tables = [matchup(room, game, clock) for game in room.open_games]
    if tables:
        due = seats(room)
        found |= _view(View.SEATS, {"seats": due, "opponents": len(due) <= MOST_SEATS_WITH_OPPONENTS})
        found |= _view(View.SCORES, tables)
    if stage:
        found |= _view(View.STANDINGS, {**_standings(room, stage), "tables": tables})
    if stage and stage.stage.eliminates:
        drawn = drawing(room, stage)
        found |= _view(View.BRACKET, {"trees": drawn.trees, **_rounds(drawn.columns)})
    if event.finished_at or event.champion_id:
        found |= _view(View.CHAMPION, podium(room))
    return found


def where_play_is(room: Room) -> str:
    """One line, such as "Round 3 of 3 · to 350"."""
    stage = room.layout.current
    if room.event.finished_at:
        return "Final results"
    if stage is None or not room.games:
        return "Sign-up is open" if room.event.sign_up_open else "Play begins soon"
    if not room.open_games and any(each.awaits == Awaits.BUY_BACK for each in stage.situations.values()):
        price = price_of(stage.so_far.options)
        return f"Buy-backs are open · {price} at the desk" if price else "Buy-backs are open at the desk"
    games = room.open_games or [next(reversed(list(room.games.values())))]
    rounds = sorted({room.layout.rounds[game.round_id] for game in games}, key=lambda each: each.number)
    names = " and ".join(each.name for each in rounds) if len(rounds) <= 2 else stage.stage.title
    if stage.stage.traits.queue:
        names = stage.stage.title
    elif len(rounds) == 1 and not stage.stage.eliminates:
        names += f" of {max(rounds[0].number, len(stage.outline))}"
    if not room.open_games and (stage.so_far.stopped or not stage.stage.traits.queue):
        return f"{names} · all games played"
    targets = {game.rules["target"] for game in games}
    return f"{names} · to {targets.pop()}" if len(targets) == 1 and None not in targets else names


def _final(room: Room, final: Game) -> Pieces:
    sheet = score_sheet(room, final)
    boxes = (box for view in room.layout.started for box in view.bracket if final.pk in box.games)
    won = next(({box.a.team: box.wins[0], box.b.team: box.wins[1]} for box in boxes), {})
    wins = [won.get(side.team) if final.number > 1 else None for side in sheet.matchup.sides]
    others = [matchup(room, game) for game in room.open_games if game != final]
    return {"sheet": sheet, "finalists": list(zip(sheet.matchup.sides, wins, strict=True)), "others": others}


def _standings(room: Room, stage: StageView) -> Pieces:
    playing = {team for game in room.open_games if game.status in Game.AT_TABLE for team in game.team_ids}
    return {
        "rows": stage.standings,
        "playing": set() if stage.stage.eliminates else playing,
        "going_on": sum(row.goes_on for row in stage.standings),
        "marks_places": bool(stage.cut or stage.stage.eliminates),
        "provisional": stage.provisional,
        "pools": stage.has_pools,
        "knockout": stage.stage.eliminates,
        "line": _line(room, stage) if stage.stage.traits.queue and not stage.so_far.stopped else None,
    }


def _line(room: Room, stage: StageView) -> list[Mapping[str, object]]:
    line = line_of(stage.situations)
    return [
        *({"name": room.name(team), "note": "keeps its table"} for team in line.staying),
        *({"name": room.name(team), "place": place} for place, team in enumerate(line.waiting, 1)),
        *({"name": room.name(team), "note": "on a break"} for team in line.on_break),
    ]


def _rounds(columns: tuple[Column, ...]) -> Pieces:
    """The round in play between its neighbors, or alone where it has too many games for one column."""
    drawn = [place for place, column in enumerate(columns) if column.boxes]
    now = next((place for place in drawn if columns[place].undecided), drawn[-1] if drawn else 0)
    start = max(0, min(now - 1, len(columns) - COLUMNS))
    if columns and len(columns[now].boxes) > MOST_BOXES_IN_A_COLUMN:
        return {"columns": [columns[now]], "later": [column.round for column in columns[now + 1 :]]}
    return {"columns": columns[start : start + COLUMNS]}


def _view(view: View, shown: object) -> Pieces:
    return {f"view:{view.value}": Fragment(f"public/projector/_{view.value}.html", shown)}
