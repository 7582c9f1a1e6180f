"""A kind, an option and a tie-break are each one record, which every screen and command then follows."""

import re
from argparse import ArgumentParser
from dataclasses import fields, replace
from pathlib import Path

import pytest

from scoring import PRESETS
from tournament.domain.house_rules.stage_words import describe_stage
from tournament.domain.stages.formats import FORMATS, StagePlan
from tournament.domain.stages.kinds import KINDS
from tournament.domain.stages.options import OPTIONS, Options
from tournament.domain.stages.tie_breaks import DEFAULT_ORDER, TIE_BREAKS
from tournament.domain.stages.values import Kind
from tournament.models import Stage
from tournament.queries.plans import plan_of, stage_fields
from tournament.simulation import choices
from tournament.web.setup.forms.stages import StageForm

EVERY_USE = [(kind, name) for kind in Kind for name in KINDS[kind].traits.options]


def another_value(name):
    option = OPTIONS[name]
    if option.limits:
        return 5
    return (
        tuple(option.choices)[:: -1 if option.ordered else 2]
        if option.choices
        else not getattr(Options, name)
    )


def test_every_record_is_in_use():
    declared = {field.name for field in fields(Options)}
    assert set(OPTIONS) == {name for _, name in EVERY_USE} == declared
    assert sorted([*DEFAULT_ORDER, "total-points"]) == sorted(TIE_BREAKS)


@pytest.mark.parametrize(("kind", "name"), EVERY_USE)
def test_an_option_is_on_the_form_and_the_rules_sheet_and_is_stored(kind, name):
    needed = {OPTIONS[name].needs: True} if OPTIONS[name].needs else {}
    plan = StagePlan(kind, "Stage", PRESETS["ace-high"], Options(cut=2 if name == "cut" else None, **needed))
    wanted = replace(plan, options=replace(plan.options, **{name: another_value(name)}))
    posted = {field.html_name: field.value() for field in StageForm(None, wanted, 1)}
    form = StageForm(posted, plan, 1)
    assert form.is_valid(), form.errors
    assert form.applied_to(plan) == wanted
    assert describe_stage(wanted) != describe_stage(plan)
    assert plan_of(Stage(number=1, **stage_fields(wanted))) == wanted


@pytest.mark.parametrize(("kind", "name"), EVERY_USE)
def test_an_option_is_a_flag_of_simulate(kind, name):
    parser, value = ArgumentParser(), another_value(name)
    choices.add_flags(parser)
    words = [] if isinstance(value, bool) else [str(value)] if isinstance(value, int) else value
    words = [*words, "--buy-back"] if OPTIONS[name].needs == "buy_back" else words
    flags = parser.parse_args([f"--{'no-' * (value is False)}{name.replace('_', '-')}", *words])
    format = next(key for key, plan in FORMATS.items() if kind in [stage.kind for stage in plan.stages])
    stages = choices.stages_for({**vars(flags), "format": format, "start": None})
    assert [getattr(stage.options, name) for stage in stages if stage.kind == kind] == [value]


def test_nothing_outside_the_stages_asks_which_kind_it_has():
    names = "|".join(kind.name for kind in KINDS)
    asks = re.compile(
        rf"(stage|plan)\.kind +(==|!=|is|in|not in) +[\"'(K]|(==|!=| is| not|\() ?Kind\.({names}) *[,:)a-z]"
    )
    root = Path(__file__).parents[3]
    files = [*root.glob("tournament/**/*.py"), *root.glob("templates/**/*.html")]
    assert len(files) > 100
    found = {
        path.name for path in files if path.parent.name != "stages" and asks.search(path.read_text("utf-8"))
    }
    # A casual game names its kind.
    assert found <= {"casual.py"}
