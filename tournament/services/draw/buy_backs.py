from scoring import Refusal
from tournament import hooks
from tournament.domain.stages.buy_back_offers import Offer, offers, with_answer
from tournament.domain.stages.buy_backs import price_of
from tournament.domain.stages.values import StageSoFar
from tournament.models import Stage, Team
from tournament.queries.stages import current_stage, kind_of, so_far
from tournament.services.change import Change
from tournament.services.draw import draws, pairings, progress


def answer(change: Change, team: Team, taken: bool, method: str = "") -> None:
    """Record whether a team buys back. A repeat is ignored; a different answer needs `take_back` first."""
    stage = current_stage(change.event)
    played = so_far(stage, change.now)
    offer = _offer(stage, played, team)
    if offer is None:
        raise Refusal("no_buy_back", f"{team} have no loss that they can buy back now.")
    if offer.taken == taken:
        return
    if offer.taken is not None:
        said = "bought back" if offer.taken else "declined to buy back"
        raise Refusal("answered", f"{team} have already {said}. Take that answer back first.")
    draws.discard(change, f"{team} answered about their buy-back.")
    stage.entrants.filter(team=team).update(bought_back=taken, buy_back_round=offer.loss.round)
    price = f" for {amount}" if (amount := price_of(played.options)) else ""
    what = f"buy back{price}" if taken else "do not buy back"
    change.log("buy-back", f"{team} {what} ({offer.loss.round_name}).", team=team)
    if taken:
        hooks.fees.sell_buy_back(change, team, 100 * (played.options.buy_back_price or 0), method)
    progress.advance(change)


def take_back(change: Change, team: Team) -> None:
    """Clear a team's answer, and undo any walkover that it caused."""
    stage = current_stage(change.event)
    played = so_far(stage, change.now)
    offer = _offer(stage, played, team)
    if offer is None or offer.taken is None:
        return
    stale = kind_of(stage).stale(played, with_answer(played, team.pk, None))
    if team.disqualified_at:
        raise Refusal("disqualified", f"{team} are disqualified, so they cannot buy back.")
    if team.withdrawn:
        raise Refusal("withdrawn", f"{team} have withdrawn. Reinstate them first.")
    if not offer.open or stale.games:
        raise Refusal(
            "drawn_on", f"Games have been drawn since {team} answered. Take back that draw first, if you can."
        )
    draws.discard(change, f"{team} took back their answer.")
    stage.entrants.filter(team=team).update(bought_back=False, buy_back_round=None)
    refund = f" {hooks.fees.undo_buy_back(team)}" if offer.taken else ""
    change.log("buy-back", f"{team} take back their answer about buying back.{refund}", team=team)
    pairings.take_back_byes(change, stage, stale.byes)
    progress.advance(change)


def _offer(stage: Stage, played: StageSoFar, team: Team) -> Offer | None:
    return next((offer for offer in offers(kind_of(stage), played) if offer.entrant.team == team.pk), None)
