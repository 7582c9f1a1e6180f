"""Django's settings. docs/reference/server.md lists the environment variables that change them."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import lazy

from tournament.infra import data_folder, redis_link

env = environ.Env()
PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/, static/ and docs/ inside the package. A checkout has them beside it.
ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DATA_DIR = data_folder.location()
# `score` needs no data folder, and `serve` says what is wrong with one that cannot be made.
with suppress(OSError):
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

REDIS_URL: str = env.str("REDIS_URL", "")
_render_url: str = env.str("RENDER_EXTERNAL_URL", "") if env.str("RENDER", "") == "true" else ""
ON_RENDER = bool(_render_url)
# Not through `env`, which takes a value that begins with $ for the name of another variable.
SETUP_CODE = os.environ.get("SPADEWORK_SETUP_CODE", "")
PUBLIC_URL: str = (env.str("SPADEWORK_PUBLIC_URL", "") or _render_url).rstrip("/")
_public = urlsplit(PUBLIC_URL)
if PUBLIC_URL and (_public.scheme not in ("http", "https") or not _public.hostname or _public.path):
    raise ImproperlyConfigured(
        "SPADEWORK_PUBLIC_URL must look like https://spades.example.org, with no path."
    )
PROXIES: list[str] = env.list("SPADEWORK_PROXIES", default=["127.0.0.1", "::1"])

DEBUG: bool = env.bool("SPADEWORK_DEBUG", False)
DEMO = False
SECRET_KEY = env.str("SPADEWORK_SECRET_KEY", "") or lazy(data_folder.secret_key, str)(DATA_DIR)
# Django cannot say "any IP address", so the front checks the host, for the live stream too.
ALLOWED_HOSTS = ["*"]
HOST_NAMES: list[str] = [
    "localhost",
    *env.list("SPADEWORK_HOSTS", default=[]),
    _public.hostname or "localhost",
    urlsplit(_render_url).hostname or "localhost",
]

SESSION_ENGINE = "tournament.web.sessions"
SESSION_COOKIE_NAME = "spadework_session"
CSRF_COOKIE_NAME = "spadework_csrf"
# Secure cookies, HSTS and this depend on the listener, so `middleware.secure_over_https` sets them.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None
SECURE_REFERRER_POLICY = "same-origin"
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "tournament.web.errors.stale_form"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 3600
# A form's fields, without its files. Decoding them can take 25 times their size.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024
FILE_UPLOAD_HANDLERS = ["tournament.infra.scratch.UploadHandler"]
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

BATCH_RESULTS_SECONDS = 1.0
"""Results from two tables that are closer together than this share one draw, made within a second."""

ASGI_APPLICATION = "tournament.asgi.application"
ROOT_URLCONF = "tournament.urls"
LOGIN_URL = "/sign-in/"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
USE_TZ = True
USE_I18N = False
TIME_ZONE = "UTC"

INSTALLED_APPS = [
    "tournament",
    # The optional features. Their tables and migrations are the app "tournament"'s.
    "tournament.money",
    "tournament.promotion",
    "tournament.seasons",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "django_tables2",
]
MIDDLEWARE = [
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "tournament.web.middleware.content_policy",
    "tournament.web.middleware.secure_over_https",
    "tournament.web.middleware.take_the_host_key",
    "tournament.web.middleware.guard_the_database",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "tournament.web.middleware.CleanTypedText",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "tournament.web.middleware.staff_at_the_laptop",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "tournament.web.vanished.VanishedRows",
]
FORM_RENDERER = "tournament.web.form_layout.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ROOT / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "tournament.web.access.staff_context",
            ],
            "builtins": [
                "django.templatetags.static",
                "tournament.templatetags.figures",
                "tournament.templatetags.markup",
                "tournament.templatetags.staff_pages",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ROOT / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "tournament.infra.assets.VersionedStorage"},
}

SQLITE: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / data_folder.DATABASE,
    "CONN_MAX_AGE": None,
    "OPTIONS": {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # Without fullfsync, a commit on macOS stops at the drive's cache. secure_delete wipes erased text.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
        "PRAGMA secure_delete=ON",
    },
}
DATABASES = {"default": SQLITE}
if env.str("DATABASE_URL", ""):
    _database = env.db_url("DATABASE_URL")
    if _database.get("ENGINE") == "django.db.backends.postgresql":
        _database["OPTIONS"] = {"connect_timeout": 5, **_database.get("OPTIONS", {})}
        DATABASES["default"] = {**_database, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    elif _database.get("ENGINE") == SQLITE["ENGINE"]:
        DATABASES["default"] = {**SQLITE, "NAME": _database["NAME"]}
    else:
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/database.")

# Entries are found by version (infra/cache.py), so the timeout only frees memory.
CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "tournament.infra.cache.RedisCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": "spadework",
        "TIMEOUT": 3600,
        "OPTIONS": redis_link.OPTIONS,
    }
    if REDIS_URL
    else {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 2000},
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"no_secrets": {"()": "tournament.infra.logs.NoSecrets"}},
    "formatters": {"plain": {"format": "{asctime} {levelname} {message}", "style": "{"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["no_secrets"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "uvicorn": {"level": "ERROR"}},
}
