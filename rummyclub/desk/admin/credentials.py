"""PINs, passwords and the recovery code. Only their Argon2 hashes are ever stored."""

import secrets
import unicodedata

from rummyclub.errors import BadInput
from rummyclub.text.messages import msg
from rummyclub.text.spelling import latin_digits

SHORTEST, LONGEST = 4, 128
FREE_TRIES = 2
_FIRST_DELAY, _LONGEST_DELAY = 5, 15 * 60
# Without 0, 1, I, L, O and U, which are misread on paper. Twenty of these are 98 bits.
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
_CODE_GROUPS, _CODE_GROUP = 5, 4


def check_secret(secret: str) -> None:
    if len(secret.strip()) < SHORTEST:
        raise BadInput(
            msg("A PIN or password needs at least {fewest} characters.", fewest=SHORTEST)
        )
    if len(secret) > LONGEST:
        raise BadInput(msg("A PIN or password has at most {most} characters.", most=LONGEST))


def hashed(secret: str) -> str:
    from argon2 import PasswordHasher

    return PasswordHasher().hash(_as_bytes(latin_digits(secret)))


def matches(secret: str, stored: str) -> bool:
    """Digits match in any script. An earlier release hashed them as they were typed."""
    return any(_verified(one, stored) for one in dict.fromkeys((latin_digits(secret), secret)))


def _verified(secret: str, stored: str) -> bool:
    from argon2 import PasswordHasher
    from argon2.exceptions import InvalidHashError, VerificationError

    try:
        return PasswordHasher().verify(stored, _as_bytes(secret))
    except (VerificationError, InvalidHashError):
        return False


def delay(wrong_tries: int) -> int:
    """Seconds to wait after so many wrong tries in a row: 0, 0, 5, 10, 20, up to 15 minutes."""
    beyond = wrong_tries - FREE_TRIES
    return min(_FIRST_DELAY << (beyond - 1), _LONGEST_DELAY) if beyond > 0 else 0


def new_code() -> str:
    return "-".join(
        "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_GROUP))
        for _ in range(_CODE_GROUPS)
    )


def plain_code(code: str) -> str:
    """A recovery code may be typed in either case, with or without its dashes."""
    return "".join(filter(str.isalnum, code.upper()))


def hashed_code(code: str) -> str:
    if len(plain_code(code)) != _CODE_GROUPS * _CODE_GROUP:
        raise BadInput(
            msg(
                "A recovery code has {length} letters and digits.",
                length=_CODE_GROUPS * _CODE_GROUP,
            )
        )
    return hashed(plain_code(code))


def _as_bytes(secret: str) -> bytes:
    """Two keyboards may spell one Devanagari letter with different code points."""
    return unicodedata.normalize("NFC", secret).encode(errors="surrogatepass")
