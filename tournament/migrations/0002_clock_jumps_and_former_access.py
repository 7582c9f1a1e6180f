import datetime
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tournament', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='FormerAccess',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(help_text="The event's slug and when it was made.", max_length=100, unique=True)),
                ('access', models.JSONField(help_text='A `services.host.access.EventAccess`.')),
            ],
        ),
        migrations.CreateModel(
            name='ClockJump',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(help_text='When it was noticed, by the clock as it read afterwards.')),
                ('span', models.DurationField(default=datetime.timedelta, help_text='How far it leapt. Zero once the desk has answered.')),
                ('given', models.DurationField(default=datetime.timedelta, help_text='How much of that the games have been given.')),
                ('answered_at', models.DateTimeField(null=True)),
                ('event', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='tournament.event')),
            ],
        ),
    ]
