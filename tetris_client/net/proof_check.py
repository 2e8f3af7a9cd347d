"""Asking a server at a new address to prove that it knows one of our tokens."""

import secrets

from tetris_client.net.address import Address
from tetris_client.net.address_book import AddressBook
from tetris_core.protocol import events, requests
from tetris_core.protocol.proof import HINT_DIGITS, MAX_HINTS, device_of, proof_of


class ProofCheck:
    """For one link, whose every socket is checked afresh. The outcome goes into the book."""

    def __init__(self, book: AddressBook, address: Address) -> None:
        self.ends = ""
        """Of the present socket, as `ends_of` writes them."""
        self._book = book
        self._address = address
        self._expected: dict[str, str] = {}
        """Each token, by the proof that would show that the server knows it."""

    def ask(self, server: str) -> requests.Prove | None:
        """None if the book has a token for this address, or none for this server at all."""
        tokens = self._book.tokens_elsewhere(self._address, server)[:MAX_HINTS]
        devices, nonce = {device_of(token): token for token in tokens}, secrets.token_hex(16)
        self._expected = {proof_of(it, nonce, self.ends): token for it, token in devices.items()}
        if not devices:
            self._book.note_proof(self._address, server, None)
            return None
        return requests.Prove(tuple(it[:HINT_DIGITS] for it in devices), nonce)

    def check(self, server: str, answer: events.Proof) -> None:
        proved = (token for proof, token in self._expected.items() if proof in answer.proofs)
        self._book.note_proof(self._address, server, next(proved, None))
