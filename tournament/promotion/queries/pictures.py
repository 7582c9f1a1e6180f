"""What each of an event's pictures says, and the caption that goes with it. All of it is public."""

import re
from collections.abc import Callable
from itertools import accumulate
from zlib import crc32

from django.urls import reverse

from tournament.domain import words
from tournament.domain.rosters.names import is_named_after
from tournament.domain.stages.double_knockout import SECOND_FINAL
from tournament.drawing.bracket import MOST_IN_A_COLUMN, MOST_ROUNDS, Bracket, Match, Side
from tournament.drawing.flyer import Flyer, Preview
from tournament.drawing.fonts import legible
from tournament.drawing.results import Champions, Row, Standings
from tournament.infra import listeners
from tournament.infra.addresses import online_url
from tournament.models import Event
from tournament.promotion.queries import artwork
from tournament.promotion.queries.details import details_of
from tournament.published import brackets
from tournament.published.results import final_of, placings, podium
from tournament.published.snapshot import EventSnapshot
from tournament.web.live.projector import where_play_is
from tournament.web.pictures import Picture, Post, Unfolded, leaders

LONGEST_PITCH, LONGEST_TO_TYPE = 180, 48
TITLES = {"flyer": "Flyer", "champions": "Champions", "standings": "Standings", "bracket": "Bracket"}


def ready(snapshot: EventSnapshot) -> list[str]:
    """The pictures that have something to show."""
    has = {
        "champions": snapshot.event.champion_id,
        "standings": any(view.has_results for view in snapshot.started),
        "bracket": any(view.stage.eliminates for view in snapshot.started),
    }
    return [name for name in TITLES if has.get(name, True)]


def picture(snapshot: EventSnapshot, name: str, base: str) -> Picture:
    """`base` is the address that the flyer's code carries."""
    makers: dict[str, Callable[[EventSnapshot], Picture]]
    makers = {"champions": _champions, "standings": _standings, "bracket": _bracket, "preview": _preview}
    return _flyer(snapshot, base) if name == "flyer" else makers[name](snapshot)


def post(snapshot: EventSnapshot, name: str, base: str) -> Post:
    event = snapshot.event
    url = f"{reverse('picture', args=[event.slug, name])}?v={snapshot.version}"
    return Post(TITLES[name], url, f"{event.slug}-{name}", _caption(snapshot, name, base))


def champions_post(snapshot: EventSnapshot) -> Post | None:
    event = snapshot.event
    if not (event.finished_at and event.champion_id):
        return None
    return post(snapshot, "champions", online_url(event) or listeners.public_url())


def unfolded(snapshot: EventSnapshot) -> Unfolded:
    """Apps keep a preview by its address, so that changes with whatever the preview shows."""
    event, line = snapshot.event, summary(snapshot)
    version = crc32(repr((event.name, line, event.date, event.theme, artwork.art_of(snapshot))).encode())
    return Unfolded(event.name, line, f"{reverse('picture', args=[event.slug, 'preview'])}?v={version}")


def way_in(event: Event) -> str:
    """The path that a flyer or an invitation leads to."""
    return reverse("sign_up" if event.takes_sign_ups else "public_event", args=[event.slug])


def invitation(snapshot: EventSnapshot, base: str) -> str:
    return f"{_caption(snapshot, 'flyer', base)}\nIf you want no more invitations, just say so."


def summary(snapshot: EventSnapshot) -> str:
    """One line for a link's preview."""
    details = details_of(snapshot)
    if champion := snapshot.event.champion_id:
        return f"Champions: {snapshot.name(champion)}"
    return _dotted(details.when, details.venue, details.stakes.fee) or "A spades tournament"


def _caption(snapshot: EventSnapshot, name: str, base: str) -> str:
    event, details = snapshot.event, details_of(snapshot)
    if name == "flyer":
        cause = details.stakes.cause and f"All for {details.stakes.cause}"
        call = f"{'Sign up' if event.takes_sign_ups else 'Details'}: {base}{way_in(event)}"
        come = f"♠ Come play spades at {event.name}"
        return "\n".join(filter(None, [come, details.when, details.venue, details.stakes.fee, cause, call]))
    best = list(placings(snapshot).values())
    if name == "champions":
        (team,) = (each for each in best if each.team == event.champion_id)
        players = _players(team.name, team.players)
        said = f"Champions of {event.name}: {team.name}{f' ({players})' * bool(players)} 🏆"
    elif name == "standings":
        top = leaders((each.place, each.name, f"{each.wins}–{each.losses}") for each in best)
        said = "\n".join([f"{event.name}: {where_play_is(snapshot)}", *top])
    else:
        said = f"The bracket at {event.name}: {where_play_is(snapshot)}"
    page = "public_results" if event.finished_at or name == "champions" else f"public_{name}"
    # The hall's address is of no use to anyone who reads a post.
    return f"{said}\n{base}{reverse(page, args=[event.slug])}" if base.startswith("https:") else said


def _flyer(snapshot: EventSnapshot, base: str) -> Flyer:
    event, details = snapshot.event, details_of(snapshot)
    stakes, pay_at = details.stakes, details.payment_link.partition("://")[2].removesuffix("/")
    facts = [("Entry", stakes.fee), ("Benefits", stakes.cause), *((x.title, x.words) for x in stakes.prizes)]
    return Flyer(
        _title(event),
        details.when,
        details.venue,
        _pitch(details.description),
        tuple(fact for fact in facts if fact[1])[:3],
        "Scan to sign up" if event.takes_sign_ups else "Scan to follow along",
        base + way_in(event),
        (
            "" if base.startswith("https:") else "Join the hall’s Wi-Fi first.",
            f"Pay at {pay_at}" if 0 < len(pay_at) <= LONGEST_TO_TYPE else "",
            details.contact,
        ),
        tuple(map(bytes, event.logos.values_list("png", flat=True))),
    )


def _pitch(description: str) -> str:
    """As many whole sentences of the first paragraph as a flyer has room for."""
    sentences = re.findall(r".+?(?:[.!?](?=\s)|$)", " ".join(description.partition("\n\n")[0].split()))
    return max((each for each in accumulate(sentences) if len(each) <= LONGEST_PITCH), key=len, default="")


def _preview(snapshot: EventSnapshot) -> Preview:
    event, details = snapshot.event, details_of(snapshot)
    if event.champion_id:
        champions = f"Champions: {_name(snapshot, event.champion_id)}"
        return Preview("Results", _title(event), champions, words.day(event.day))
    return Preview("Spades tournament", _title(event), details.when, details.venue)


def _champions(snapshot: EventSnapshot) -> Champions:
    event, best = snapshot.event, podium(snapshot)
    assert best.champion is not None
    team, name = best.champion, _name(snapshot, best.champion.team)
    counting = f" (counting {team.counting})" * bool(team.counting)
    return Champions(
        _title(event),
        _dotted(words.day(event.day), words.count(len(placings(snapshot)), "team")),
        name,
        _players(name, team.players),
        _dotted(f"Won {team.wins}{counting}, lost {team.losses}", best.how_won),
        tuple((words.ordinal(each.place), _name(snapshot, each.team)) for each in best.next_best),
        artwork.content_of(event, artwork.Kind.CHAMPIONS),
    )


def _standings(snapshot: EventSnapshot) -> Standings:
    event, stage = snapshot.event, snapshot.current
    assert stage is not None
    going_on = {row.team for row in stage.standings if row.goes_on and (stage.cut or stage.stage.eliminates)}
    rows = tuple(
        Row(
            each.place,
            name := _name(snapshot, each.team),
            f"{each.wins}–{each.losses}",
            _players(name, each.players),
            marked=each.place <= 3 if event.finished_at else each.team in going_on,
            won=each.team == event.champion_id,
        )
        for each in placings(snapshot).values()
    )
    if event.finished_at:
        about = _dotted(words.day(event.day), words.count(len(rows), "team"))
    else:
        about = _dotted(where_play_is(snapshot), f"{len(going_on)} go on, as things stand" * bool(stage.cut))
    title = "Final places" if event.finished_at else "Standings"
    return Standings(_title(event), title, about, rows)


def _bracket(snapshot: EventSnapshot) -> Bracket:
    drawn = brackets.choose(snapshot).drawing or brackets.Drawing()
    event, names = snapshot.event, {team.name: pk for pk, team in snapshot.teams.items()}
    heading = _title(event), _dotted(words.day(event.day), where_play_is(snapshot))

    last_game = final.pk if (final := final_of(snapshot)) else 0

    def match(box: brackets.Box, rounds: int = 1) -> Match:
        joined = [_feeder(box, line) if rounds > 1 else None for line in box.lines]
        sides = []
        for line in box.lines:
            score = line.wins if box.best_of > 1 else None if box.undecided else line.score
            name = _name(snapshot, names[line.name]) if line.known else "" if line.joined else line.name
            figure = words.points(score) if score is not None and line.known and not box.bye else ""
            crowned = line.won and box.game == last_game and names[line.name] == event.champion_id
            sides.append(Side(name, figure, line.won, line.known, crowned))
        return Match(box.round, tuple(sides), tuple(each and match(each, rounds - 1) for each in joined))

    if not drawn.trees:
        rounds = [tuple(map(match, column.boxes)) for column in drawn.columns if column.boxes]
        sizes = accumulate(map(len, reversed(rounds)))
        kept = min(sum(size <= 4 * MOST_IN_A_COLUMN for size in sizes), 2 * MOST_ROUNDS)
        if not kept:
            note = f"The first {4 * MOST_IN_A_COLUMN} of this round’s {len(rounds[-1])} games"
            return Bracket(*heading, note, rounds=(rounds[-1][: 4 * MOST_IN_A_COLUMN],))
        return Bracket(*heading, _leaves_out(len(rounds) - kept), rounds=tuple(rounds[-kept:]))
    tree, *losers = drawn.trees
    root, apart = tree.root, [tree.third] if tree.third else []
    for _ in range(bool(losers) + (root.round == SECOND_FINAL)):
        root, apart = root.feeders[0], [root, *apart]
    whole = match(root, MOST_ROUNDS)
    note = _leaves_out(match(root, 99).depth - whole.depth, losers=bool(losers))
    return Bracket(*heading, note, whole, tuple(map(match, apart)))


def _feeder(box: brackets.Box, line: brackets.BoxSide) -> brackets.Box | None:
    """The game that this side comes from. A first-round bye has none."""
    joined = [each for each in box.lines if each.joined]
    if len(joined) > len(box.feeders):
        played = {each.name for feeder in box.feeders for each in feeder.lines if each.known}
        joined = [each for each in joined if not each.known or each.name in played]
    return next((feeder for each, feeder in zip(joined, box.feeders, strict=False) if each is line), None)


def _leaves_out(rounds: int, *, losers: bool = False) -> str:
    first = "the first round" if rounds == 1 else f"the first {rounds} rounds"
    parts = [first] * bool(rounds) + ["the losers’ bracket"] * losers
    return f"Not shown: {words.listed(parts)}" if parts else ""


def _title(event: Event) -> str:
    return legible(event.name, "Spades night")


def _name(snapshot: EventSnapshot, team_id: int) -> str:
    team = snapshot.teams[team_id]
    return legible(team.name, " & ".join(team.players), f"Team {team.seed}")


def _players(team: str, players: tuple[str, ...]) -> str:
    """Empty for a team that is named after them."""
    return "" if is_named_after(team, players) else " & ".join(players)


def _dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))
