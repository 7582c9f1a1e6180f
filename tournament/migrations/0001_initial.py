import django.db.models.deletion
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Event',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slug', models.SlugField(max_length=60, unique=True)),
                ('name', models.CharField(max_length=80)),
                ('format', models.CharField(help_text='The named format that the stages started from.', max_length=30)),
                ('time_zone', models.CharField(max_length=64)),
                ('created_at', models.DateTimeField()),
                ('revision', models.PositiveBigIntegerField(default=0, help_text='Raised by every write.')),
                ('hidden', models.BooleanField(default=False, help_text='A casual game: on no list and no public page.')),
                ('readings_confirmed', models.BooleanField(default=False)),
                ('table_rules', models.JSONField(default=list, help_text='[topic, text] pairs. They change no score.')),
                ('bidding_order', models.CharField(default='dealers-left', max_length=20)),
                ('confirm_results', models.BooleanField(default=True, help_text="Both teams confirm a game's result.")),
                ('table_limit', models.PositiveSmallIntegerField(help_text='Null: as many as the teams need.', null=True)),
                ('starts', models.TimeField(help_text='When play is meant to begin, for the forecast.', null=True)),
                ('hall_closes', models.TimeField(null=True)),
                ('sign_up_open', models.BooleanField(default=False)),
                ('team_cap', models.PositiveSmallIntegerField(null=True)),
                ('announcement', models.CharField(blank=True, max_length=200)),
                ('finished_at', models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(choices=[('director', 'Director'), ('judge', 'Judge')], max_length=10)),
                ('token', models.CharField(help_text='Secret.', max_length=40, unique=True)),
                ('expires_at', models.DateTimeField()),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to='tournament.event')),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='PrintedCards',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('url', models.CharField(max_length=300)),
                ('event', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='tournament.event')),
            ],
        ),
        migrations.CreateModel(
            name='SavedRules',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60, unique=True)),
                ('rules', models.JSONField(help_text='Every setting, spelled out.')),
                ('owner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['name'],
            },
        ),
        migrations.CreateModel(
            name='Site',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('remote_sign_in', models.BooleanField(default=False)),
                ('casual_games', models.BooleanField(default=False)),
                ('address', models.CharField(blank=True, help_text="Which of the laptop's is the hall's.", max_length=45)),
                ('restores', models.PositiveIntegerField(default=0, help_text='How often a backup has been restored.')),
            ],
            options={
                'constraints': [models.CheckConstraint(condition=models.Q(('id', 1)), name='one_site')],
            },
        ),
        migrations.CreateModel(
            name='Stage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('kind', models.CharField(choices=[('random-knockout', 'random-knockout'), ('winners-play-winners', 'winners-play-winners'), ('round-robin', 'round-robin'), ('knockout', 'knockout'), ('double-knockout', 'double-knockout')], max_length=30)),
                ('name', models.CharField(max_length=40)),
                ('rules', models.JSONField()),
                ('round_rules', models.JSONField(default=dict)),
                ('options', models.JSONField(default=dict)),
                ('timing', models.JSONField(default=dict)),
                ('started_at', models.DateTimeField(help_text='When its first draw was published.', null=True)),
                ('stop_at', models.DateTimeField(help_text='The stop as an instant, fixed when the stage starts.', null=True)),
                ('ended_early', models.BooleanField(default=False, help_text='The director has said: no more games.')),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='stages', to='tournament.event')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Round',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('name', models.CharField(max_length=60)),
                ('stage', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rounds', to='tournament.stage')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Draw',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seed', models.PositiveIntegerField(help_text='The random seed that gives this draw again.')),
                ('automatic', models.BooleanField(default=False, help_text='Seated with no draft.')),
                ('published_at', models.DateTimeField(help_text='Null while it is a draft.', null=True)),
                ('stage', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='draws', to='tournament.stage')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Table',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('name', models.CharField(blank=True, max_length=30)),
                ('code', models.CharField(help_text='Opens this table on a device. Secret.', max_length=12, unique=True)),
                ('in_use', models.BooleanField(default=True)),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='tables', to='tournament.event')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Game',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uuid', models.UUIDField(default=uuid.uuid4)),
                ('revision', models.PositiveBigIntegerField(default=0, help_text="The event's, when this last changed.")),
                ('bracket', models.CharField(max_length=12)),
                ('pool', models.PositiveSmallIntegerField(null=True)),
                ('series', models.CharField(blank=True, max_length=40)),
                ('number', models.PositiveSmallIntegerField(default=1, help_text='Its place in the series.')),
                ('depth', models.CharField(blank=True, max_length=15)),
                ('a_from', models.CharField(blank=True, help_text='`winner:SERIES` or `loser:SERIES`.', max_length=50)),
                ('b_from', models.CharField(blank=True, max_length=50)),
                ('note', models.CharField(blank=True, help_text='Why the pairing is an exception.', max_length=300)),
                ('extra', models.BooleanField(default=False, help_text='Seated by the director, whatever the stop.')),
                ('status', models.CharField(choices=[('draft', 'Draft'), ('queued', 'Waiting for a table'), ('ready', 'At its table, with nothing entered'), ('playing', 'Playing'), ('pending', 'Disputed'), ('finished', 'Finished'), ('void', 'Void')], default='draft', max_length=10)),
                ('rules', models.JSONField()),
                ('start', models.JSONField(default=dict, help_text='The score carried in from paper, as on a game sheet.')),
                ('seated_at', models.DateTimeField(help_text='When it was given its table.', null=True)),
                ('waited', models.BooleanField(default=False, help_text='Its clock starts when its teams sit down.')),
                ('started_at', models.DateTimeField(null=True)),
                ('deadline', models.DateTimeField(null=True)),
                ('stop_at', models.DateTimeField(null=True)),
                ('paused_at', models.DateTimeField(null=True)),
                ('time_up', models.BooleanField(default=False, help_text='The sweep has announced the horn.')),
                ('bids', models.JSONField(help_text='Locked bids that have no books yet.', null=True)),
                ('dealing', models.JSONField(default=dict, help_text='The first dealer and any misdeals.')),
                ('on_paper', models.BooleanField(default=False)),
                ('judge_called_at', models.DateTimeField(null=True)),
                ('confirmed_a', models.BooleanField(default=False)),
                ('confirmed_b', models.BooleanField(default=False)),
                ('score_a', models.BigIntegerField(default=0)),
                ('score_b', models.BigIntegerField(default=0)),
                ('has_scores', models.BooleanField(default=True, help_text='False after a `result` without scores.')),
                ('hands', models.PositiveIntegerField(default=0)),
                ('time_called', models.BooleanField(default=False)),
                ('winner', models.CharField(blank=True, max_length=1)),
                ('ended_by', models.CharField(blank=True, max_length=10)),
                ('forfeited', models.CharField(blank=True, max_length=4)),
                ('last_entry_at', models.DateTimeField(null=True)),
                ('finished_at', models.DateTimeField(null=True)),
                ('settled_at', models.DateTimeField(help_text='When the result came to stand.', null=True)),
                ('went_on', models.CharField(blank=True, help_text='Advances, whoever won.', max_length=1)),
                ('void_because', models.CharField(blank=True, max_length=200)),
                ('draw', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='games', to='tournament.draw')),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='games', to='tournament.event')),
                ('round', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='games', to='tournament.round')),
                ('stage', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='games', to='tournament.stage')),
                ('table', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='games', to='tournament.table')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Device',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token_hash', models.CharField(max_length=64, unique=True)),
                ('address', models.CharField(blank=True, help_text='Where its page was loaded from.', max_length=200)),
                ('is_phone', models.BooleanField(default=False, help_text="A player's own: it scores one game.")),
                ('game_uuid', models.UUIDField(help_text="A phone's one game, which may since have gone.", null=True)),
                ('retired', models.BooleanField(default=False, help_text="The table's code has been replaced.")),
                ('left', models.BooleanField(default=False, help_text='It has gone on to another table.')),
                ('active_at', models.DateTimeField(help_text='When it joined or last entered something.')),
                ('last_seen', models.DateTimeField()),
                ('asleep', models.BooleanField(default=False, help_text='Its page was hidden when it was last heard.')),
                ('waiting', models.PositiveIntegerField(default=0, help_text='Hands that it has said are still to come.')),
                ('last_operation', models.CharField(blank=True, max_length=36)),
                ('table', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='devices', to='tournament.table')),
            ],
        ),
        migrations.CreateModel(
            name='Team',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('player_1', models.CharField(blank=True, max_length=60)),
                ('player_2', models.CharField(blank=True, max_length=60)),
                ('seed', models.PositiveSmallIntegerField()),
                ('contact', models.CharField(blank=True, help_text='Never shown on a public page.', max_length=200)),
                ('checked_in', models.BooleanField(default=False)),
                ('paid', models.BooleanField(default=False)),
                ('withdrawn', models.BooleanField(default=False)),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='teams', to='tournament.event')),
            ],
            options={
                'ordering': ['seed', 'id'],
            },
        ),
        migrations.AddField(
            model_name='table',
            name='kept_for',
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='kept_table', to='tournament.team'),
        ),
        migrations.CreateModel(
            name='LogLine',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField()),
                ('who', models.CharField(max_length=160)),
                ('kind', models.CharField(max_length=30)),
                ('sentence', models.TextField()),
                ('why', models.TextField(blank=True)),
                ('before', models.JSONField(null=True)),
                ('after', models.JSONField(null=True)),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='log', to='tournament.event')),
                ('game', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='log', to='tournament.game')),
                ('table', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tournament.table')),
                ('team_a', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tournament.team')),
                ('team_b', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tournament.team')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.AddField(
            model_name='game',
            name='a',
            field=models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='games_as_a', to='tournament.team'),
        ),
        migrations.AddField(
            model_name='game',
            name='b',
            field=models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='games_as_b', to='tournament.team'),
        ),
        migrations.AddField(
            model_name='event',
            name='champion',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tournament.team'),
        ),
        migrations.CreateModel(
            name='Entrant',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seed', models.PositiveSmallIntegerField()),
                ('lot', models.PositiveIntegerField(help_text='The last tie-break, drawn once.')),
                ('pool', models.PositiveSmallIntegerField(null=True)),
                ('joins_round', models.PositiveSmallIntegerField(default=1)),
                ('left', models.BooleanField(default=False, help_text='Withdrawn while this stage was being played.')),
                ('ruled_place', models.PositiveSmallIntegerField(help_text="The director's word on its place.", null=True)),
                ('ruled_because', models.CharField(blank=True, max_length=200)),
                ('stage', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entrants', to='tournament.stage')),
                ('team', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='entrants', to='tournament.team')),
            ],
            options={
                'ordering': ['seed'],
            },
        ),
        migrations.CreateModel(
            name='Bye',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('bye', 'bye'), ('sits-out', 'sits-out'), ('walkover', 'walkover')], max_length=10)),
                ('series', models.CharField(blank=True, max_length=40)),
                ('draw', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='byes', to='tournament.draw')),
                ('round', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='byes', to='tournament.round')),
                ('team', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='byes', to='tournament.team')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uuid', models.UUIDField(default=uuid.uuid4)),
                ('hand', models.PositiveIntegerField(help_text="A hand's number, or the hand that this stands after.")),
                ('slot', models.PositiveSmallIntegerField(help_text='0 for a hand; from 1 for what stands after it.')),
                ('data', models.JSONField(help_text='As on a game sheet.')),
                ('current', models.BooleanField(default=True)),
                ('replaces', models.UUIDField(null=True)),
                ('at', models.DateTimeField()),
                ('by', models.CharField(max_length=160)),
                ('game', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='tournament.game')),
            ],
            options={
                'ordering': ['hand', 'slot', 'id'],
                'constraints': [models.UniqueConstraint(fields=('game', 'uuid'), name='one_entry_per_uuid'), models.UniqueConstraint(condition=models.Q(('current', True)), fields=('game', 'hand', 'slot'), name='one_current_version')],
            },
        ),
        migrations.CreateModel(
            name='Operation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(help_text='The id that the device gave it.', max_length=36)),
                ('game_uuid', models.UUIDField(help_text='Not a foreign key: the game may have been taken back.', null=True)),
                ('text', models.TextField(help_text='The JSON that arrived, with its keys sorted.')),
                ('at', models.DateTimeField()),
                ('by', models.CharField(max_length=160)),
                ('outcome', models.CharField(choices=[('applied', 'Applied'), ('moot', 'There was nothing left to do'), ('kept', 'Kept for the desk')], max_length=10)),
                ('reason', models.CharField(blank=True, max_length=300)),
                ('open', models.BooleanField(default=False, help_text='A conflict that the desk has yet to settle.')),
                ('device', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='operations', to='tournament.device')),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='operations', to='tournament.event')),
            ],
            options={
                'ordering': ['id'],
                'indexes': [models.Index(fields=['event', 'key'], name='tournament__event_i_1c37df_idx'), models.Index(condition=models.Q(('open', True)), fields=['event'], name='open_conflicts')],
            },
        ),
        migrations.CreateModel(
            name='Screen',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('view', models.CharField(choices=[('auto', 'Whatever suits the moment'), ('welcome', 'Welcome and the QR code'), ('seats', 'Find your table'), ('standings', 'Standings and live scores'), ('scores', 'Live scores at every table'), ('bracket', 'The bracket'), ('final', 'The final, hand by hand'), ('champion', 'The champions')], default='auto', max_length=12)),
                ('theme', models.CharField(choices=[('dark', 'Dark'), ('light', 'Light, for a washed-out projector')], default='dark', max_length=5)),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='screens', to='tournament.event')),
            ],
            options={
                'ordering': ['number'],
                'constraints': [models.UniqueConstraint(fields=('event', 'number'), name='one_screen_per_number')],
            },
        ),
        migrations.CreateModel(
            name='Solo',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('contact', models.CharField(blank=True, help_text='Never shown on a public page.', max_length=200)),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='solos', to='tournament.event')),
            ],
            options={
                'ordering': ['id'],
                'constraints': [models.UniqueConstraint(fields=('event', 'name'), name='one_solo_per_name')],
            },
        ),
        migrations.CreateModel(
            name='Staff',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(choices=[('director', 'Director'), ('judge', 'Judge')], max_length=10)),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='staff', to='tournament.event')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='posts', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('event', 'user'), name='one_post_per_event')],
            },
        ),
        migrations.AddConstraint(
            model_name='stage',
            constraint=models.UniqueConstraint(fields=('event', 'number'), name='one_stage_per_number'),
        ),
        migrations.AddConstraint(
            model_name='round',
            constraint=models.UniqueConstraint(fields=('stage', 'number'), name='one_round_per_number'),
        ),
        migrations.AddConstraint(
            model_name='draw',
            constraint=models.UniqueConstraint(condition=models.Q(('published_at', None)), fields=('stage',), name='one_draft_per_stage'),
        ),
        migrations.AddConstraint(
            model_name='team',
            constraint=models.UniqueConstraint(fields=('event', 'name'), name='one_team_per_name'),
        ),
        migrations.AddConstraint(
            model_name='table',
            constraint=models.UniqueConstraint(fields=('event', 'number'), name='one_table_per_number'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(fields=['event', 'status'], name='tournament__event_i_d6a8ca_idx'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(fields=['event', 'revision'], name='tournament__event_i_438930_idx'),
        ),
        migrations.AddConstraint(
            model_name='game',
            constraint=models.UniqueConstraint(fields=('event', 'uuid'), name='one_game_per_uuid'),
        ),
        migrations.AddConstraint(
            model_name='game',
            constraint=models.CheckConstraint(condition=models.Q(('a', models.F('b')), _negated=True), name='no_team_plays_itself'),
        ),
        migrations.AddConstraint(
            model_name='game',
            constraint=models.UniqueConstraint(condition=models.Q(('status__in', ['ready', 'playing', 'pending'])), fields=('table',), name='one_game_per_table'),
        ),
        migrations.AddConstraint(
            model_name='entrant',
            constraint=models.UniqueConstraint(fields=('stage', 'team'), name='one_entry_per_stage'),
        ),
    ]
