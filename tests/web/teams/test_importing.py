"""A roster into an event, by the preview and by `import_teams`."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from pytest_django.asserts import assertContains

from tests.harness.money import is_paid
from tournament.money.services import fees
from tournament.web.teams.forms.teams import NewTeamForm, SignUpForm

ROOT = Path(__file__).parents[3]
CASES = ROOT / "tests" / "cases" / "rosters"


def as_shown(page):
    """What the preview's form sends when Add is pressed."""
    preview = page.context["preview"]
    return {
        "sheets": preview.carried,
        "sheet": preview.sheet.name,
        "columns_of": preview.sheet.name,
        "row": [number for number, used, _ in preview.rows if used],
        "add": preview.fingerprint,
        **{f"column_{column.index}": column.role for column in preview.columns},
    }


def names(spades):
    return [team.name for team in spades.event.teams.all()]


def test_nothing_is_added_until_the_preview_is_accepted_and_then_only_once(night, post):
    spades = night(teams=0)
    page = post(spades, "roster", pasted="Aces - Ann & Ben\nKings - Cy & Di")
    assert page.context["checked_in"]
    assert names(spades) == []
    for _ in range(2):
        post(spades, "roster", **as_shown(page))
    assert names(spades) == ["Aces", "Kings"]


def test_choices_that_were_not_previewed_are_shown_first(night, post):
    spades = night(teams=0)
    page = post(spades, "roster", pasted="Big Aces;Ann Lee;Ben Poe;St Mark")
    assertContains(page, "no telling which columns")
    chosen = {"column_0": "team", "column_1": "player", "column_2": "player"}
    page = post(spades, "roster", **as_shown(page) | chosen)
    assert names(spades) == []
    post(spades, "roster", **as_shown(page))
    assert spades.event.teams.get(name="Big Aces").players == ["Ann Lee", "Ben Poe"]


def test_leaving_out_one_shifted_row_does_not_excuse_another(night, post):
    spades = night(teams=0)
    page = post(spades, "roster", pasted="Team,Player 1,Player 2\nA,Ann,Ben\nB, C,Cy,Di\nD, E,Ed,Flo")
    assertContains(post(spades, "roster", **as_shown(page) | {"row": [2, 4]}), "Row 4 has 4 cells")


def test_a_workbooks_sheet_can_be_chosen(night, post):
    spades = night(teams=0)
    upload = SimpleUploadedFile("teams.xlsx", (CASES / "odd" / "two-years.xlsx").read_bytes())
    page = post(spades, "roster", file=upload)
    assertContains(page, "could be on any of these sheets")
    assert not page.context["checked_in"]
    page = post(spades, "roster", **as_shown(page) | {"sheet": "2026"})
    post(spades, "roster", **as_shown(page))
    assert names(spades) == ["7", "2026-07-11"]


def test_a_doubtful_name_is_shown_as_each_encoding_spells_it(night, post, tmp_path):
    spades, data = night(teams=0), "Team;Paid\nJosé;yes".encode("mac-roman")
    page = post(spades, "roster", file=SimpleUploadedFile("teams.csv", data))
    assertContains(page, "<bdi>José</bdi>")
    page = post(spades, "roster", **as_shown(page), encoding="mac-roman")
    assert names(spades) == []
    post(spades, "roster", **as_shown(page), encoding="mac-roman")
    assert names(spades) == ["José"]
    (tmp_path / "teams.csv").write_bytes(data)
    assert "1. José" in run(tmp_path / "teams.csv", "--dry-run", "--encoding", "mac-roman")


@pytest.mark.parametrize("folder", ["people", "sign-ups"])
def test_sign_up_files_give_their_people_and_exactly_their_money(night, post, folder):
    for name, expected in json.loads((CASES.parent / folder / "expected.json").read_bytes()).items():
        spades, data = night(teams=0), (CASES.parent / folder / name).read_bytes()
        spades.do(fees.set_fee, 4000)
        page = post(spades, "roster", file=SimpleUploadedFile(name, data))
        post(spades, "roster", **as_shown(page))
        assert [team.players for team in spades.event.teams.all()] == expected["teams"], name
        assert [solo.name for solo in spades.event.solos.all()] == expected["solos"], name
        cents = 100 * expected.get("collected_with_a_40_dollar_fee", 0)
        assert sum(line.cents for line in spades.event.ledger.all()) == page.context["collected"] == cents, (
            name
        )


def test_an_amount_that_comes_before_the_fee_is_not_raised_to_it(night):
    spades = night(teams=0)
    run(CASES.parent / "people" / "part-payments.csv", "--event", spades.slug)
    assert [is_paid(team) for team in spades.event.teams.all()] == [True, True, False, True]
    spades.do(fees.set_fee, 4000)
    assert [is_paid(team) for team in spades.event.teams.all()] == [True, False, False, False]
    assert sum(line.cents for line in spades.event.ledger.all()) == 7000


def test_a_refunded_row_can_be_checked_again_and_brings_no_money(night, post):
    spades = night(teams=0)
    page = post(spades, "roster", pasted="Team,Status,Amount paid\nAces,Complete,$40\nKings,Refunded,$40")
    assertContains(page, "Row 3 was left out: it says “Status: Refunded”.")
    page = post(spades, "roster", **as_shown(page) | {"row": [2, 3]})
    post(spades, "roster", **as_shown(page))
    assert (names(spades), page.context["collected"]) == (["Aces", "Kings"], 4000)


def test_single_names_are_asked_about(night, post):
    spades = night(teams=0)
    page = post(spades, "roster", pasted="Ann Lee\nBen Poe\nCy Roe")
    assertContains(page, "Teams or individuals?")
    page = post(spades, "roster", **as_shown(page) | {"column_0": "player"})
    post(spades, "roster", **as_shown(page))
    assert (names(spades), spades.event.solos.count()) == ([], 3)


@pytest.mark.parametrize("form", [NewTeamForm, SignUpForm])
@pytest.mark.parametrize("answer", ["NA", "No", "Solo player", "will find one"])
def test_typing_and_phones_know_a_missing_partner_too(form, answer):
    filled = form({"player_1": "Ann Lee", "player_2": answer})
    assert filled.is_valid()
    assert filled.listed().is_solo


def test_a_roster_past_the_cap_adds_nobody(night, post):
    spades = night(teams=1, team_cap=2)
    page = post(spades, "roster", pasted="Aces\nKings")
    assertContains(post(spades, "roster", **as_shown(page)), "room for only 1 more team")
    assert names(spades) == ["Cut Throats"]


def test_a_list_that_cannot_be_read_stays_in_its_box(night, post):
    page = post(night(), "roster", pasted='Team,Player\n"Aces,Ann\nKings,Cy')
    assertContains(page, "Row 2: a quotation mark")
    assertContains(page, "Kings,Cy</textarea>")
    assertContains(post(night(), "roster", sheets="tampered"), "out of date")


def run(*args):
    out = io.StringIO()
    call_command("import_teams", *map(str, args), stdout=out)
    return out.getvalue()


def test_importing_again_adds_only_what_is_new(night, tmp_path):
    spades = night(teams=0)
    assert "Added 4 teams" in run(CASES / "form-responses.csv", "--event", spades.slug)
    spades.event.members.create(name="Ed Kim")
    more = tmp_path / "more.csv"
    more.write_text("Team,Players,Seed\nCUT THROATS,,\nAces,Ed Kim & Flo,2")
    assert json.loads(run(more, "--event", spades.slug, "--json", "--check-in"))["added"] == ["Aces"]
    assert names(spades)[:3] == ["Cut Throats", "Aces", "Café Crew"]
    assert [team.name for team in spades.event.teams.checked_in()] == ["Aces"]
    assert not spades.event.solos.exists()
    assert spades.event.teams.first().contact == "t0@example.com, 555-0100"
    assert "example.com" not in str(list(spades.event.log.values()))


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["clean.csv"], "either --event SLUG or --dry-run"),
        (["clean.csv", "--event", "nope"], "no event “nope”. The events are: winter-spades-night"),
        (["missing.csv", "--dry-run"], "Cannot read"),
        (["odd/two-years.xlsx", "--dry-run"], "Use --sheet NAME"),
    ],
)
def test_a_refusal_names_its_cause(night, args, cause):
    night()
    with pytest.raises(CommandError, match=cause):
        run(CASES / args[0], *args[1:])


def test_a_dry_run_needs_no_database(tmp_path):
    done = subprocess.run(
        [sys.executable, ROOT / "manage.py", "import_teams", CASES / "workbook.xlsx", "--dry-run", "--json"],
        env=os.environ | {"SPADEWORK_DATA_DIR": str(tmp_path), "PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    )
    expected = json.loads((CASES / "expected.json").read_bytes())
    assert json.loads(done.stdout) == {"teams": expected, "solos": [], "warnings": []}
    assert list(tmp_path.glob("*.sqlite3")) == []


def test_a_pasted_list_that_is_refused_can_be_edited(night, post):
    spades, pasted = night(teams=0), f"{'Long ' * 13}- Ann & Ben\nKings - Cy & Di"
    page = post(spades, "roster", pasted=pasted)
    assertContains(page, "is too long")
    assertContains(page, "Edit the list")
    page = post(spades, "roster", **as_shown(page), pasted=page.context["pasted"], edit="")
    assertContains(page, "Kings - Cy &amp; Di</textarea>")
