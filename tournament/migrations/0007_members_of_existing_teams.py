"""Each name on a team becomes a player of its own. Whether two are one person is for the host to say."""

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def give_teams_members(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    Team, Member = apps.get_model("tournament", "Team"), apps.get_model("tournament", "Member")
    teams = Team.objects.using(database).filter(event__hidden=False, members=None)
    members = [
        Member(team_id=team, number=seat, seat=seat, name=name)
        for team, *names in teams.values_list("pk", "player_1", "player_2")
        for seat, name in enumerate(filter(None, names), 1)
    ]
    Member.objects.using(database).bulk_create(members, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("tournament", "0006_members_and_lineups")]

    operations = [migrations.RunPython(give_teams_members, migrations.RunPython.noop)]
