"""An archive with no disk and no threads."""

import json
import random
from datetime import datetime

import msgspec

from tetris_core.protocol.limits import REPLAY_CHUNK
from tetris_core.protocol.requests import FetchRankings
from tetris_core.replay.reader import Replay
from tetris_core.replay.recording import compress
from tetris_server.match.archive import Chunk, Stored
from tetris_server.players.documents import Documents
from tetris_server.players.person import Person, guest_id
from tetris_server.players.registry import PREFIX, Registry
from tetris_server.storage.database.database import Database
from tetris_server.storage.players import ids_named
from tetris_server.storage.rankings.climbs import climbs_of
from tetris_server.storage.rankings.ratings import rated_by, ratings_of
from tetris_server.storage.reports.player_page import read_page


class MemoryArchive:
    """Answers at once. The database is a real one, in memory."""

    def __init__(self):
        self.database = Database(None)
        self.parts = {}
        self.files = {}
        self.finished = []
        self.abandoned = []
        self.unstored = 0
        self.problem = self.warning = None

    def append(self, match, records, failed):
        self.parts[match] = self.parts.get(match, b"") + records

    def begin_again(self, match):
        self.parts[match] = b""

    def finish(self, finished, stream, then):
        assert stream.startswith(self.parts.pop(finished.id, b""))
        self.database.add(finished)
        self.finished.append(finished)
        self.files[finished.id] = compress(stream)
        then(Stored(f"/club/replays/{finished.id}.replay", None, "stored"))

    def discard(self, match):
        self.parts.pop(match, None)

    def abandon(self, match):
        self.abandoned.append(self.parts.pop(match))

    def rankings(self, query, player, asker, then):
        then(self.database.rankings(query, player, asker))

    def ratings(self, rules, players, then):
        then(ratings_of(self.database.connection, rules, players))

    def rated(self, match, then):
        then(rated_by(self.database.connection, match))

    def player_page(self, query, then):
        then(read_page(self.database.connection, query))

    def climbs(self, rules, ticks, players, then):
        then(climbs_of(self.database.connection, rules, ticks, players))

    async def look_up(self, job):
        return self.database.read(job)

    async def correct(self, job):
        return self.database.write(job)

    def read(self, match, offset, then):
        data = self.files.get(match)
        then(data and Chunk(data[offset : offset + REPLAY_CHUNK], len(data)))

    def replay(self, index=-1):
        return Replay.from_bytes(self.files[self.finished[index].id])


def history_of(database, name):
    (player,) = ids_named(database.connection, [name])
    return database.rankings(FetchRankings("history", name=name), player)


def stored_names(database):
    documents = database.documents().items()
    return sorted(json.loads(data)["name"] for key, data in documents if key.startswith(PREFIX))


def empty_registry(write=lambda key, data: None):
    return Registry(Documents({}, write), random.Random(0).getrandbits, datetime.now)


def store_player(target, name):
    """Save a player through a `StorageWorker` or a `Database`, as the registry would."""
    key, data = PREFIX + guest_id(name), msgspec.json.encode(Person(guest_id(name), name))
    if isinstance(target, Database):
        target.save_documents({key: data})
    else:
        target.save_document(key, data)
