"""An archive with no disk and no threads."""

from tetris_core.protocol.limits import REPLAY_CHUNK
from tetris_core.replay.reader import Replay
from tetris_core.replay.recording import compress
from tetris_server.match.archive import Chunk, Stored
from tetris_server.storage.database.database import Database


class MemoryArchive:
    """Answers at once. The database is a real one, in memory."""

    def __init__(self):
        self.database = Database(None)
        self.parts = {}
        self.files = {}
        self.finished = []
        self.abandoned = []
        self.unstored = 0
        self.problem = None

    def append(self, match, records, failed):
        self.parts[match] = self.parts.get(match, b"") + records

    def finish(self, finished, stream, then):
        assert self.parts.pop(finished.id) == stream
        self.database.add(finished)
        self.finished.append(finished)
        self.files[finished.id] = compress(stream)
        then(Stored(f"/club/replays/{finished.id}.replay", None))

    def discard(self, match):
        self.parts.pop(match, None)

    def abandon(self, match):
        self.abandoned.append(self.parts.pop(match))

    def claim(self, name, owner):
        self.database.claim(name, owner)

    def rankings(self, query, then):
        then(self.database.rankings(query))

    async def look_up(self, job):
        return self.database.read(job)

    async def correct(self, job):
        return self.database.write(job)

    def read(self, match, offset, then):
        data = self.files.get(match)
        then(data and Chunk(data[offset : offset + REPLAY_CHUNK], len(data)))

    def replay(self, index=-1):
        return Replay.from_bytes(self.files[self.finished[index].id])
