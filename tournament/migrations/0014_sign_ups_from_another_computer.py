import django.db.models.deletion
import uuid
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tournament', '0013_unsettled_games'),
    ]

    operations = [
        # Each id is added with no default, which would give every existing row the same one.
        migrations.AddField(
            model_name='solo',
            name='uuid',
            field=models.UUIDField(help_text='The same in every copy. Null if from 1.0.0.', null=True),
        ),
        migrations.AlterField(
            model_name='solo',
            name='uuid',
            field=models.UUIDField(default=uuid.uuid4, help_text='The same in every copy. Null if from 1.0.0.', null=True),
        ),
        migrations.AddField(
            model_name='team',
            name='uuid',
            field=models.UUIDField(help_text='The same in every copy. Null if from 1.0.0.', null=True),
        ),
        migrations.AlterField(
            model_name='team',
            name='uuid',
            field=models.UUIDField(default=uuid.uuid4, help_text='The same in every copy. Null if from 1.0.0.', null=True),
        ),
        migrations.CreateModel(
            name='SeenSignUp',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('source', models.DateTimeField()),
                ('as_of', models.DateTimeField()),
                ('entry', models.UUIDField()),
                ('stands_for', models.UUIDField(null=True)),
                ('is_solo', models.BooleanField()),
                ('names', models.CharField(max_length=6)),
                ('contact', models.CharField(blank=True, max_length=6)),
                ('place', models.CharField(choices=[('in', 'in'), ('waiting', 'waiting'), ('held', 'held'), ('out', 'out')], max_length=7)),
                ('paid', models.BooleanField()),
                ('paid_player', models.PositiveSmallIntegerField()),
                ('paid_cents', models.BigIntegerField()),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seen_sign_ups', to='tournament.event')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
    ]
