"""Settings. They are safe as they stand; docs/admin/commands.md lists the environment variables."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import dj_database_url
import django_stubs_ext

from weghero_site.data_folder import data_folder, secret_key

django_stubs_ext.monkeypatch()  # lets `ModelForm[User]` and the like be written at run time

# A wheel carries templates and static inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
ASSETS_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
DATA_DIR = data_folder()

SECRET_KEY = os.environ.get("WEGHERO_SECRET_KEY") or secret_key(DATA_DIR)
DEBUG = os.environ.get("WEGHERO_DEBUG") == "1"

PUBLIC_URL = os.environ.get("WEGHERO_URL", "").rstrip("/")
_public = urlsplit(PUBLIC_URL)
SERVES_LAN = os.environ.get("WEGHERO_LAN") == "1"
LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "[::1]")
ALLOWED_HOSTS = [*LOOPBACK_HOSTS, *os.environ.get("WEGHERO_HOSTS", "").replace(",", " ").split()]
if _public.hostname:
    ALLOWED_HOSTS.append(_public.hostname)
    CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"]

# A hosted site speaks only HTTPS. A laptop speaks both, so there `https_where_offered` decides by request.
BEHIND_HTTPS = _public.scheme == "https"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = BEHIND_HTTPS
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
if BEHIND_HTTPS:
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # Django also advises HSTS for every subdomain, and in browsers' built-in lists. Either would bind the
    # host's other sites for a year or more, so that is for the domain's owner to choose, at the proxy.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
else:
    # Browsers ignore this header on a plain LAN address, and log an error for it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

# Cookies are shared by every port of a host, so Django's own names would clash with other local sites.
SESSION_COOKIE_NAME = "weghero_session"
CSRF_COOKIE_NAME = "weghero_csrf"
CSRF_FAILURE_VIEW = "weghero_site.common.errors.csrf_failure"
SESSION_COOKIE_AGE = 180 * 24 * 60 * 60
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "weghero_site.accounts",
    "weghero_site.backups",
    "rules",
    "characters",
    "encounters",
]

MIDDLEWARE = [
    "weghero_site.middleware.page_headers",
    "weghero_site.common.lan.allow_own_addresses",
    "weghero_site.common.public_address.https_where_offered",
    "django.middleware.security.SecurityMiddleware",
    "weghero_site.static_files.StaticFilesMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "weghero_site.same_account.middleware",
    "weghero_site.middleware.SignInRequiredMiddleware",
    "weghero_site.time_zones.readers_zone",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "weghero_site.middleware.StrayRequestMiddleware",
]

ROOT_URLCONF = "weghero_site.urls"
WSGI_APPLICATION = "weghero_site.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "weghero_site.same_account.context",
            ],
            "libraries": {"navigation": "weghero_site.navigation", "online": "weghero_site.online.tags"},
        },
    },
]
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5_000  # a catalogue entry with its 200 options is one form
FORM_RENDERER = "weghero_site.form_renderer.FormRenderer"

if os.environ.get("DATABASE_URL"):
    DATABASES = {"default": dj_database_url.config(conn_max_age=600, conn_health_checks=True)}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": str(DATA_DIR / "weghero.sqlite3"),
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # Writers queue for the lock at BEGIN, instead of failing when a read turns into a write.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # Each commit is on the disk before its reply. macOS needs `fullfsync` for that.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            },
        },
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = LOGIN_URL

USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True

# With DEBUG off, Django's default would only mail errors to nobody.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}
