"""Django's settings. What an operator can change is read in `server.environment`."""

from pathlib import Path
from urllib.parse import urlsplit

from server import environment
from server.hosting import ways_in
from server.realtime.reconnecting import on_connect
from server.web.frontend import FRONTEND_DIR, languages_in, static_version
from spider.words import say

# The operator's settings

DATA_DIR: Path = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
DATABASES = {"default": environment.database(DATA_DIR)}
REDIS_URL = environment.redis_url()
PUBLIC_URL = environment.public_url()
TRUSTED_PROXIES = environment.trusted_proxies()
TIME_ZONE = environment.time_zone()
RATE_LIMITS = environment.choice("SPIDER_RATE_LIMITS", "on", "off") == "on"
INVITE_ONLY = environment.choice("SPIDER_SIGNUP", "open", "invite") == "invite"
MIN_MS_PER_MOVE = environment.whole_number("SPIDER_MIN_MS_PER_MOVE", 150, most=999_999_999)
_usually = ("on", "off") if MIN_MS_PER_MOVE else ("off", "on")
FAIR_PLAY = environment.choice("SPIDER_FAIR_PLAY", *_usually) == "on"
DAILY_GUESTS = environment.choice("SPIDER_DAILY_GUESTS", "on", "off") == "on"
CONTACT = environment.text("SPIDER_CONTACT", say("the person who runs this server"))
SITE_NAME = environment.text("SPIDER_SITE_NAME", "Spider Arena")
GUEST_DAYS = environment.whole_number("SPIDER_GUEST_DAYS", 90, most=36_500)
WEBHOOKS = environment.webhooks()
CHAT_URLS = environment.chat_urls()
METRICS_ADDRESS = environment.metrics_address()
HEARTBEAT_FILE = environment.text("SPIDER_HEARTBEAT_FILE")

# Email, and signing in with a provider

_mail = ways_in.mail_server()
EMAIL_ENABLED = bool(_mail.host)
EMAIL_HOST, EMAIL_PORT = _mail.host, _mail.port
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail.user, _mail.password
EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.starttls, _mail.tls
EMAIL_TIMEOUT = 15
DEFAULT_FROM_EMAIL = ways_in.mail_sender(PUBLIC_URL)

SIGN_INS = ways_in.providers()
SIGN_IN_PROVIDERS = [provider.name for provider in SIGN_INS.values()]
SOCIALACCOUNT_PROVIDERS = ways_in.for_allauth(SIGN_INS)
SOCIALACCOUNT_ADAPTER = "server.accounts.views.handshake.Adapter"
SOCIALACCOUNT_REQUESTS_TIMEOUT = 5
ACCOUNT_USER_MODEL_EMAIL_FIELD = None

# Languages

LOCALE_PATHS = [FRONTEND_DIR / "locale", DATA_DIR / "locale"]
LANGUAGES = [(code, code) for code in languages_in(LOCALE_PATHS)]
#: The language of the source, and so of commands, jobs and whatever has no translation.
LANGUAGE_CODE = "en"
LANGUAGE_COOKIE_NAME = "language"
SITE_LANGUAGE = environment.choice("SPIDER_LANGUAGE", *dict(LANGUAGES))

# Addresses and HTTPS

#: Stands in for PUBLIC_URL in share links when that is unset; `serve` sets it.
LISTENING_URL = "http://127.0.0.1:8000"
HTTPS = PUBLIC_URL.startswith("https:")

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if public_host := urlsplit(PUBLIC_URL).hostname:
    ALLOWED_HOSTS.append(f"[{public_host}]" if ":" in public_host else public_host)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

CSRF_FAILURE_VIEW = "server.web.addresses.csrf_failure"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc or None
SECURE_HSTS_SECONDS = 365 * 86400 if HTTPS else 0
# HSTS for subdomains and the browsers' preload list bind sites other than this one.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SESSION_ENGINE = "server.web.sessions"
# A guest's cookie is their only key to their games. Using it starts its year again.
SESSION_COOKIE_AGE = 365 * 86400

# Another origin may call the API with a token. It is never allowed to send cookies.
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_HEADERS = ["authorization", "content-type", "idempotency-key"]
CORS_EXPOSE_HEADERS = ["retry-after", "content-disposition"]

# Django

DEBUG = False
APPEND_SLASH = False
ROOT_URLCONF = "server.urls"
ASGI_APPLICATION = "server.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    # Also with no provider, so that every server has the same tables and reads any backup.
    "allauth.account",
    "allauth.socialaccount",
    "corsheaders",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "server.core",
    "server.accounts",
    "server.deals",
    "server.games",
    "server.daily",
    "server.challenges",
    "server.clubs",
    "server.tournaments",
    "server.directory",
    "server.public_events",
    "server.analysis",
    "server.puzzles",
    "server.fairplay",
    "server.pages",
    "server.operations",
    "server.hosting",
]

MIDDLEWARE = [
    "server.operations.views.metrics.time_requests",
    "django.middleware.security.SecurityMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "server.web.middleware.policy_headers",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "server.web.languages.in_readers_language",
    "server.operations.admin.middleware.AdminRequests",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [FRONTEND_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "server.pages.views.context.about_site",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.templatetags.i18n"],
        },
    },
]

# The version is in the prefix, not the file names, so that modules can import each other by name.
STATIC_URL = f"/static/{static_version(LOCALE_PATHS)}/"
STATICFILES_DIRS = [FRONTEND_DIR / "static"]

AUTH_USER_MODEL = "accounts.Player"
LOGIN_REDIRECT_URL = "admin:index"  # the admin has the only login form of Django's
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "server.hosting.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"without_waits": {"()": "server.hosting.logs.WithoutWaits"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain"},
        "nowhere": {"class": "logging.NullHandler"},
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "server": {"level": "INFO"},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR", "filters": ["without_waits"]},
        # `server.web.addresses` logs these, with the setting that mends them.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "django.security.csrf": {"level": "ERROR"},
        # These quote a chat's address, which is a secret.
        "apprise": {"handlers": ["nowhere"], "propagate": False},
        "urllib3": {"handlers": ["nowhere"], "propagate": False},
    },
}

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "server.accounts.authentication.BearerAuthentication",
        "server.accounts.authentication.CookieAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["server.api.parsing.JsonObjectParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "server.api.parsing.AlwaysJson",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "server.api.failures.answer_exception",
}

SPECTACULAR_SETTINGS = {
    "TITLE": f"{SITE_NAME} API",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SORT_OPERATIONS": False,
    "POSTPROCESSING_HOOKS": ["server.api.schema.complete"],
}

# Celery would otherwise close the whole connection pool before and after every task.
CELERY_DB_REUSE_MAX = 10_000

# Redis joins several processes. Without it, one process does everything in memory.

if REDIS_URL:
    _redis = {"socket_connect_timeout": 1}
    CHANNEL_LAYERS = {
        "default": {
            # The list-based layer leaves sockets deaf after a restart of Redis; this one recovers.
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {
                "hosts": [{"address": REDIS_URL, "redis_connect_func": on_connect, **_redis}],
                "prefix": "spider",
            },
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": "spider",
            "OPTIONS": {"socket_timeout": 1, **_redis},
        }
    }
    CELERY_BROKER_URL = REDIS_URL
    # A lost sweep needs no second delivery. With this on, kombu 5.7 ends a worker that loses Redis
    # while messages are waiting for it.
    CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, object] = {"ack_emulation": False}
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "server.realtime.layer.InProcessLayer"}}
    CELERY_BROKER_URL = "memory://localhost"
    CELERY_BROKER_TRANSPORT = "server.hosting.broker:Transport"
