from datetime import timedelta
from pathlib import Path

from django.http.request import split_domain_port
from django.utils.crypto import salted_hmac

from . import environment, secret_key

BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = environment.data_dir()

HAD_SECRET_KEY = secret_key.is_stored(DATA_DIR)  # A sign that the folder is not new.
SECRET_KEY = secret_key.load(DATA_DIR)
DEBUG = environment.switch("BLACKJACK_DEBUG", default=False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.words("BLACKJACK_ALLOWED_HOSTS")]
TRUSTED_PROXIES = environment.trusted_proxies()

PUBLIC_URL = environment.public_url()
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(PUBLIC_URL.netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL.geturl()]
if PUBLIC_URL and PUBLIC_URL.scheme == "https":
    SECURE_SSL_REDIRECT = True
    SESSION_COOKIE_SECURE = True
    CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = PUBLIC_URL.netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^readyz$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    # Subdomains and browsers' preload lists belong to the domain's owner, not to this site.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],  # The OpenAPI viewer's icons.
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

INSTALLED_APPS = [
    "games",
    "scoreboard",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]

MIDDLEWARE = [
    "config.web.middleware.explain_untrusted_proxy",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.web.cross_origin.open_deck_api",
    "config.web.middleware.refuse_unreadable",
    "config.web.middleware.optional_api_slash",
    "games.views.cookies.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "config.web.middleware.visitors_time_zone",
    "config.web.middleware.ExplainThrottling",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
MAX_BODY_BYTES = 64 * 1024
TURN_SECONDS = environment.seconds("BLACKJACK_TURN_SECONDS", default=30)
THROTTLE = environment.switch("BLACKJACK_THROTTLE", default=True)

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.views.accounts.lockout.tries_left",
            ],
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {
            "environment": "games.display.table.jinja.environment",
            "trim_blocks": True,
            "lstrip_blocks": True,
        },
    },
]

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    "books": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": DATA_DIR / "books",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 300},
    },
}
KERNEL_CACHE = DATA_DIR / "kernel"

AUTH_USER_MODEL = "games.Player"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "games.views.sessions.ModelBackend",  # Sessions store this path, so it must never change.
    "games.views.accounts.lockout.RecoveryCodeBackend",
]
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = "lobby"
# A guest's cookie is the only key to their chips.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
# Every site on a host shares its cookies, whatever the port. The secret key tells installations
# apart, and a sign-in never outlives it. A change to this name would lose every guest.
_INSTALLATION = salted_hmac("cookie name", "", SECRET_KEY, algorithm="sha256").hexdigest()[:12]
SESSION_COOKIE_NAME = f"blackjack_{_INSTALLATION}"
MESSAGE_STORAGE = "games.views.cookies.MessageStorage"

# A name is locked only for the address that failed, so a stranger cannot lock its owner out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "password1", "password2", "code"]
AXES_USERNAME_CALLABLE = "games.services.lockout.counted_name"
AXES_LOCKOUT_CALLABLE = "games.views.accounts.lockout.locked_out"
AXES_VERBOSE = False

# axios uses these names by default, so its users need no setup.
CSRF_COOKIE_NAME = "XSRF-TOKEN"
CSRF_HEADER_NAME = "HTTP_X_XSRF_TOKEN"
CSRF_FAILURE_VIEW = "config.web.errors.csrf_failure"

USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / environment.STATIC_FOLDER
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "config.static_files.Storage"},
}
if DEBUG:
    MIDDLEWARE.remove("whitenoise.middleware.WhiteNoiseMiddleware")

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "games.api.guards.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": [
        "rest_framework.renderers.JSONRenderer",
        "games.api.browsable.BrowsableRenderer",
    ],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "games.api.negotiation.PagesForBrowsers",
    "DEFAULT_PARSER_CLASSES": [
        "games.api.parsers.JSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "EXCEPTION_HANDLER": "games.api.errors.handle",
    "DEFAULT_THROTTLE_CLASSES": ["games.api.guards.Throttle"],
    "DEFAULT_SCHEMA_CLASS": "games.api.openapi.schema.Schema",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Blackjack",
    "DESCRIPTION": "Amounts are integer cents. `POST /api/players/` gives a token to start with.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/",
    "SORT_OPERATIONS": False,
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"brief": {"()": "config.logs.BriefOutages"}},
    "handlers": {"console": {"class": "config.logs.Console", "filters": ["brief"]}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # These loggers' warnings are about visitors' mistakes, so they are left out. Listing "django"
    # here also removes Django's default handlers.
    "loggers": {
        "axes": {"level": "ERROR"},
        "django": {"level": "INFO" if DEBUG else "ERROR"},
        "games": {"level": "ERROR"},
    },
}
