"""The product's settings, with one more route."""

from tournament.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"
