from tournament import hooks
from tournament.money import export, notices, previews, spreadsheets
from tournament.money.models import FeeSettings, LedgerAccount, LedgerLine, Prize
from tournament.money.queries.fees import fee_settings_of
from tournament.money.queries.fundraiser import projector_pieces, raised
from tournament.money.queries.prizes import prize_list
from tournament.money.services import accounts, fees, parting

hooks.fees = accounts
hooks.page_context["desk"]["money"] = notices.money_notice
hooks.page_context["results"]["prizes"] = lambda snapshot: prize_list(snapshot).won
hooks.page_context["pick_team"]["raised"] = raised
hooks.projector_pieces.connect(projector_pieces)
hooks.turning_points.connect(lambda event: fee_settings_of(event).early_ends)
hooks.correction_warnings.connect(previews.money_upset_by)
hooks.entries_removed.connect(notices.say_what_stays)
hooks.partners_parting.connect(parting.share_out)
hooks.api_routers.append("tournament.money.api.router")
hooks.export_sections.append(hooks.ExportSection(export.MoneyKeys, export.write, export.read))
hooks.spreadsheets.update(ledger=spreadsheets.ledger_rows, balances=spreadsheets.balance_rows)
hooks.event_copied.connect(fees.copy_terms)
hooks.text_columns += [
    (FeeSettings, "event", ("apps", "cause")),
    (LedgerAccount, "event", ("removed_name",)),
    (LedgerLine, "event", ("note", "method")),
    (Prize, "event", ("thing",)),
]
