"""A bot that the server plays is only ever a player: it is no host, and wins nobody a star."""


def check(club):
    for tab in club.awake:
        room, match = tab.session.room, tab.match
        if match and match.start.bot_level:
            assert not room, f"{tab} is shown its old duel in a room"
            if match.stars and match.end and match.seat not in match.end.result.winners:
                assert not match.stars.earned, "a loss earned a star"
        for member in room.members if room else ():
            if member.level:
                assert member.name != room.host, "a bot is the host"
                assert member.bot and not member.away, "a bot is taken for a person"
                assert member.ready or member.watching or room.playing, "a room waits for a bot"
