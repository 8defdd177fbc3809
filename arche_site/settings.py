"""Django's settings. docs/running.md lists the environment variables that change them."""

import os
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import django_stubs_ext
from django.utils.csp import CSP

from arche_site import environment, home

# Lets classes such as ModelForm take the type arguments that mypy asks for.
django_stubs_ext.monkeypatch()

# A wheel holds the templates and static files inside the package, and a checkout beside it.
PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

ARCHE_HOME = home.data_folder()
SECRET_KEY = environment.secret_key() or home.secret_key(ARCHE_HOME)
DEBUG = os.environ.get("ARCHE_DEBUG") == "1"
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
ARCHE_ENCODER = environment.text("ARCHE_ENCODER")
ARCHE_CLUSTER = environment.text("ARCHE_CLUSTER")

ARCHE_PROXY = environment.proxy()
if ARCHE_URL := environment.public_url():
    ALLOWED_HOSTS.append(str(urlsplit(ARCHE_URL).hostname))
    CSRF_TRUSTED_ORIGINS = [ARCHE_URL]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(ARCHE_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "django_tasks_db",
    "arche_site",
    "arche_site.accounts",
    "arche_site.audit",
    "packs",
    "matching",
    "review",
    "review.lexicons",
    "review.scorers",
    "review.receipts",
    "review.find",
    "review.api",
    "axes",
]

MIDDLEWARE = [
    "arche_site.logs.failed_and_slow",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "arche_site.audit.middleware.audited",
    "django_htmx.middleware.HtmxMiddleware",
    "arche_site.accounts.access.SignInRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

# A page loads this site's own files and nothing else, and runs nothing inline.
SECURE_CSP = {
    **{name: [CSP.NONE] for name in ("default-src", "base-uri", "frame-ancestors")},
    **{name: [CSP.SELF] for name in ("script-src", "style-src", "img-src", "connect-src", "form-action")},
}

ROOT_URLCONF = "arche_site.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.contrib.humanize.templatetags.humanize", "arche_site.formatting"],
        },
    }
]

DATABASES: dict[str, Any]
if database_url := os.environ.get("DATABASE_URL"):
    DATABASES = {"default": dj_database_url.parse(database_url, conn_max_age=600, conn_health_checks=True)}
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 10)
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": home.database_file(ARCHE_HOME),
            "CONN_MAX_AGE": 600,
            "OPTIONS": {
                # Readers never wait, an acknowledged verdict survives a power cut, and writers queue up.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-32000",
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": ["default", "long"]}}

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
# Name and address together: by address alone one person would lock out an office, and by name alone anyone an admin.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "arche_site.accounts.throttle.counted_name"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"

# Cookies ignore ports, so Django's usual names would clash with other applications on this machine.
SESSION_COOKIE_NAME = "arche_session"
CSRF_COOKIE_NAME = "arche_csrf"

LANGUAGE_CODE = "en-gb"
TIME_ZONE = os.environ.get("ARCHE_TIME_ZONE", "UTC")

STATIC_URL = "static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "logging.Formatter" if DEBUG else "arche_site.logs.Formatter",
            "format": "{asctime} {levelname} [{process}] {name}: {message}",
            "style": "{",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "arche_site": {"level": "INFO"},
        "matching.work": {"level": "INFO"},
        "axes": {"level": "ERROR"},
        "django": {"level": "ERROR", "handlers": []},
        # It would name the whole path, which may hold a token. arche_site.logs speaks for it.
        "django.request": {"level": "ERROR" if DEBUG else "CRITICAL"},
        "waitress.queue": {"level": "ERROR"},
    },
}
