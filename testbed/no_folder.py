"""What the forgetter is given by a server that keeps everything in memory."""


class NoFolder:
    async def settle(self):
        pass

    async def clean_logs(self, mentions):
        pass

    async def remove_old_copies(self, names):
        return []

    async def last_backup(self):
        return None

    async def find_replays(self, ids, mentions, until):
        return {}

    async def purge_database(self):
        pass
