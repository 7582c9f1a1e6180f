import os
import tempfile

os.environ.setdefault("SPADEWORK_DATA_DIR", tempfile.mkdtemp(prefix="spadework-tests-"))

from tournament.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
