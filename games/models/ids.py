import hashlib
import secrets

from django.utils.crypto import get_random_string

from games.engine.shuffle import SEED_BYTES

ID_LENGTH = 12
ID_PATTERN = f"[A-Za-z0-9]{{{ID_LENGTH}}}"


def new_id() -> str:
    """71 random bits: whoever knows an id may look at what it names."""
    return get_random_string(ID_LENGTH)


def new_seed() -> str:
    return secrets.token_hex(SEED_BYTES)


def digest(secret: str) -> str:
    """How a random secret is stored. It is far too long to guess, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
