"""An event's fee and prizes as the host has set them, and what one entry is charged and has paid."""

from tournament.models import Event, LedgerAccount, Prize, Purse, Solo, Team


def purse_of(event: Event) -> Purse:
    return Purse.objects.filter(event=event).first() or Purse(event=event)


def prizes_of(event: Event) -> list[Prize]:
    """By place, with the qualifying leader's last."""
    return sorted(event.prizes.all(), key=lambda prize: prize.place == Prize.LEADER)


def fee_of(holder: Team | Solo, purse: Purse) -> int:
    """What this team or player is charged for a place."""
    own = holder.account.own_fee_cents if holder.account and purse.fee_cents else None
    usual = purse.team_fee if isinstance(holder, Team) else purse.solo_fee
    return usual if own is None else own


def paid_by(account: LedgerAccount | None, kind: str) -> int:
    """Money in, less money out."""
    return sum(line.cents for line in account.lines.filter(kind=kind, struck=False)) if account else 0
