"""What the settings need for signing in. Settings import this module, so it imports nothing from Django."""

from datetime import timedelta
from typing import Any

MIN_PASSWORD_LENGTH = 8
LOGIN_ATTEMPTS = 10
LOGIN_COOL_OFF_MINUTES = 5

NAME_BACKEND = "accounts.backends.NameBackend"

INSTALLED_APPS = ["axes"]
MIDDLEWARE = [
    "accounts.middleware.NothingIsStored",  # Before axes, which replaces the answer to someone who is locked out.
    "accounts.middleware.OwnSocketsAreAllowed",
    "accounts.middleware.HugeIdsAreNotFound",
    "accounts.middleware.SignInsAreKept",
    "accounts.middleware.TheShutOutAreTold",
    "axes.middleware.AxesMiddleware",
]
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", NAME_BACKEND]
CONTEXT_PROCESSORS = ["accounts.context_processors.membership"]

AXES: dict[str, Any] = {
    # A whole room shares one address, so only the pair is ever locked.
    "AXES_LOCKOUT_PARAMETERS": [["username", "ip_address"]],
    "AXES_FAILURE_LIMIT": LOGIN_ATTEMPTS,
    "AXES_COOLOFF_TIME": timedelta(minutes=LOGIN_COOL_OFF_MINUTES),
    "AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT": False,
    "AXES_LOCKOUT_CALLABLE": "accounts.views.sign_in.locked_out",
    "AXES_USERNAME_FORM_FIELD": "username",
    "AXES_ENABLE_ADMIN": False,
    # By default axes stores and logs the path of each sign-in, and a link's path holds its token.
    "AXES_DISABLE_ACCESS_LOG": True,
    "AXES_CLIENT_STR_CALLABLE": "accounts.backends.describe_client",
    "AXES_VERBOSE": False,
}

PASSWORD_VALIDATORS: list[dict[str, Any]] = [
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": MIN_PASSWORD_LENGTH},
    },
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
