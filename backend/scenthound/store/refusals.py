"""The reasons, other than bad input, for which a request is turned down."""

from scenthound.errors import InputError


class Refusal(InputError):
    status: int  # in HTTP's terms


class NotSignedIn(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class Conflict(Refusal):
    status = 409


class TooLarge(Refusal):
    status = 413


class Throttled(Refusal):
    status = 429


class Unavailable(Refusal):
    status = 503
