"""Safe with nothing set. docs/hosting.md lists the variables that change anything."""

from datetime import timedelta
from pathlib import Path

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path
from pydantic import TypeAdapter, ValidationError

from config import databases
from config.addresses import Addresses, origin_and_path
from config.secret import stored_secret

env = environ.Env()


def whole_number(name: str, default: int) -> int:
    if not (text := env.str(name, "").strip() or str(default)).isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not “{text}”.")
    return int(text)


def switch(name: str) -> bool:
    try:
        return TypeAdapter(bool).validate_python(text := env.str(name, "").strip() or "false")
    except ValidationError:
        raise ImproperlyConfigured(f"{name} must be true or false, not “{text}”.") from None


# A wheel keeps templates/ and static/ inside this package; a checkout keeps them beside it.
PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DATA_DIR = Path(env.str("NAPKIN_DATA_DIR", "") or user_data_path("napkin", appauthor=False))
DATA_DIR = DATA_DIR.expanduser().resolve()
try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
except OSError as error:
    raise ImproperlyConfigured(f"{DATA_DIR} can't be its data folder: {error.strerror}.") from None

GIVEN_SECRET_KEY = env.str("NAPKIN_SECRET_KEY", "")
SECRET_KEY_FILE = DATA_DIR / "secret-key"
SQLITE_FILE = DATA_DIR / "napkin.sqlite3"
DATABASE_URL = env.str("DATABASE_URL", "")
REDIS_URL = env.str("REDIS_URL", "")
if DATABASE_URL and not GIVEN_SECRET_KEY:
    raise ImproperlyConfigured(
        "with DATABASE_URL, set NAPKIN_SECRET_KEY too: one long random string for every process."
    )
if REDIS_URL and not REDIS_URL.startswith(("redis://", "rediss://", "unix://")):
    raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379.")

DEBUG = False
SECRET_KEY = GIVEN_SECRET_KEY or stored_secret(SECRET_KEY_FILE)  # until the database keeps one
IN_DOCKER = switch("NAPKIN_IN_DOCKER")  # set by deploy/Dockerfile
OPEN_SIGNUP = switch("NAPKIN_OPEN_SIGNUP")
ACTIONS_PER_MINUTE = whole_number("NAPKIN_ACTIONS_PER_MINUTE", 600)
PICTURE_MB = whole_number("NAPKIN_PICTURE_MB", 250)
BACKUPS_KEPT = whole_number("NAPKIN_BACKUPS_KEPT", 7)
DISCORD_URL = (env.str("NAPKIN_DISCORD_URL", "").strip() or "https://discord.com").rstrip("/")
PUSH_URL = env.str("NAPKIN_PUSH_URL", "").strip().rstrip("/")  # besides the browsers' own services

# Where the server is

url = env.str("NAPKIN_PUBLIC_URL", "")
PUBLIC_ORIGIN, PREFIX = origin_and_path(url) if url else ("", "")  # every path starts with PREFIX
host, port = env.str("NAPKIN_LISTEN", "127.0.0.1 8000").split()  # set by the napkin command
ADDRESSES = Addresses(host, int(port), PUBLIC_ORIGIN)
ADDRESS_FILE = DATA_DIR / "address"  # tells `napkin link` where the running server is
ALLOWED_HOSTS = ADDRESSES.names
CSRF_TRUSTED_ORIGINS = [PUBLIC_ORIGIN] if PUBLIC_ORIGIN else []
if PUBLIC_ORIGIN.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = int(timedelta(days=30).total_seconds())
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers refuse it over plain HTTP, with an error

# The application

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.forms",
    "config.static.StaticFiles",
    "axes",
    "ninja",
    "accounts",
    "sheets",
    "sessions",
    "config.backups",
    "config.installation",
]
MIDDLEWARE = [
    "config.middleware.ServeStatic",
    "config.middleware.follow_addresses",
    "config.middleware.CompressText",
    "config.sqlite_pool.lend_connection",
    "config.middleware.content_security_policy",
    "config.middleware.explain_wrong_method",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "accounts.cookies.carry_over",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "accounts.middleware.renew_session",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",  # its app would only add a second copy of htmx
    "axes.middleware.AxesMiddleware",
    "sessions.middleware.RefusalMiddleware",
]
ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "environment": "config.templating.environment",
            "context_processors": [
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.cookies.template_names",
            ],
        },
    },
    # For the templates that libraries bring: forms' widgets and the API's page.
    {"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True},
]
FORM_RENDERER = "accounts.forms.Renderer"
USE_I18N = False
TIME_ZONE = "UTC"

MAX_UPLOAD = DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 1024 * 1024

DATABASES = {
    "default": databases.postgresql(DATABASE_URL, is_server="NAPKIN_LISTEN" in env)
    if DATABASE_URL
    else databases.sqlite(SQLITE_FILE)
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = f"{PREFIX}/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "config.static.Storage"}}

# Who is who

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"
# A server adds its own tag to these names: see config/installation/.
SESSION_COOKIE_NAME = "napkin_session"
CSRF_COOKIE_NAME = "napkin_csrf"
SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = f"{PREFIX}/"
SESSION_COOKIE_AGE = int(timedelta(days=365).total_seconds())
CSRF_FAILURE_VIEW = "config.views.csrf_failure"

# By account and not by address, since everyone behind a tunnel shares one address.
AXES_LOCKOUT_PARAMETERS = ["username"]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"

SILENCED_SYSTEM_CHECKS = [
    "axes.W006",  # see AXES_LOCKOUT_PARAMETERS
    "security.W008",  # the proxy redirects to HTTPS; it and health checks reach us without
    "security.W005",  # HSTS for subdomains, and
    "security.W021",  # for preloading, would bind names that are not Napkin's
]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Django warns of every 4xx, with its path, and a path may hold an invite.
    "loggers": {
        "django": {"level": "ERROR"},
        "django.security": {"level": "CRITICAL"},  # a traceback for each request that it refuses
        "axes": {"level": "ERROR"},
        "httpx": {"level": "WARNING"},  # it notes each address, and a webhook's is a secret
    },
}
