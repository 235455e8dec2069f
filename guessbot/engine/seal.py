"""A fingerprint of the secret, shown before play, so that anyone can check that it never moved."""

from hashlib import sha256

SALT_BYTES = 16
SEAL_DIGITS = 32  # 128 bits


def seal(secret: int, salt: str) -> str:
    return sha256(f"{secret}:{salt}".encode()).hexdigest()[:SEAL_DIGITS]


def check_command(python: str, secret: int, salt: str) -> str:
    """A line that prints the seal in any shell, Windows' too."""
    digest = f"hashlib.sha256(b'{secret}:{salt}').hexdigest()[:{SEAL_DIGITS}]"
    return f'{python} -c "import hashlib; print({digest})"'
