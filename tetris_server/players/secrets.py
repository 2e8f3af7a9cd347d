"""Hashing and comparing the tokens and passwords that players show."""

import hashlib
import hmac


def token_hash(token: str) -> bytes:
    # Tokens are long and random, so there is nothing for a salt or a slow hash to protect.
    return hashlib.sha256(token.encode()).digest()


def same_secret(shown: str, secret: str) -> bool:
    """In constant time. Comparing digests hides the secret's length too."""
    digests = [hashlib.sha256(text.encode(errors="replace")).digest() for text in (shown, secret)]
    return hmac.compare_digest(*digests)
