import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("NAPKIN_")]:
    del os.environ[name]
# Tests use PostgreSQL only when asked by this other name: see tests/services.py.
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = ""
os.environ["NAPKIN_SECRET_KEY"] = "for tests"
# Worker processes read this file too, and end without tidying up. So they share their parent's.
if "TEST_FOLDER" not in os.environ:
    os.environ["TEST_FOLDER"] = tempfile.mkdtemp(prefix="napkin-")
    atexit.register(shutil.rmtree, os.environ["TEST_FOLDER"], ignore_errors=True)
os.environ["NAPKIN_DATA_DIR"] = os.environ["TEST_FOLDER"]

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASE_URL, DATABASES  # noqa: E402

if not DATABASE_URL:
    # A file, so that the writer's thread has a connection of its own, as it does in real use.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
STATIC_ROOT = None
SERVESTATIC_USE_STATIC_ROOT = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
ACTIONS_PER_MINUTE = 0
DISCORD_URL = "http://discord.invalid"  # so that no test can reach the real one
