"""Where each request of a player who has been welcomed goes."""

from typing import Final, assert_never

from tetris_core.protocol import requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.framing import Unknown
from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import name_key
from tetris_core.translation import phrase
from tetris_server.daily.challenge import Challenge
from tetris_server.matchmaking.matchmaker import Matchmaker
from tetris_server.players.audit import AuditLog
from tetris_server.players.naming import checked_name
from tetris_server.players.player import Player
from tetris_server.players.records import Records
from tetris_server.players.refusal import Refusal
from tetris_server.practice.practices import Practices
from tetris_server.rooms.chat import chat_line
from tetris_server.rooms.lobby import Lobby
from tetris_server.rooms.members import NO_SUCH_MEMBER
from tetris_server.rooms.place import Place
from tetris_server.rooms.settings import checked_setup
from tetris_server.season.askers import Askers
from tetris_server.session.context import ServerContext
from tetris_server.session.lookups import Lookups
from tetris_server.session.moderation import Moderation
from tetris_server.session.name_policy import NamePolicy
from tetris_server.session.player_pages import PlayerPages
from tetris_server.session.profile import Profiles
from tetris_server.session.sessions import send_muted
from tetris_server.tournament.tournaments import Tournaments

MAX_MUTED: Final = 100
MAX_UNSTORED: Final = 1000
"""With this many results waiting for the disk, nobody gets a new game or room."""

_Entry = requests.Solo | requests.PlayBot | requests.Join | requests.Practise


class Dispatcher:
    def __init__(
        self,
        context: ServerContext,
        lobby: Lobby,
        moderation: Moderation,
        tournaments: Tournaments,
        audit: AuditLog,
        policy: NamePolicy,
        profiles: Profiles,
        matchmaker: Matchmaker,
        records: Records,
        challenge: Challenge,
    ) -> None:
        self._context = context
        self._lobby = lobby
        self._moderation = moderation
        self._tournaments = tournaments
        self._audit = audit
        self._policy = policy
        self._profiles = profiles
        self._matchmaker = matchmaker
        self._records = records
        self._challenge = challenge
        self._lookups = Lookups(context)
        self.player_pages = PlayerPages(context.matches, records)
        self.practices = Practices(context.matches, lobby, records, context.replays)
        self.season_askers = Askers()

    def play(self, player: Player, message: requests.Play, now: float) -> None:
        if place := self.practices.beside.of(player) or self._lobby.place_of(player):
            place.play(player, message, now)

    def serve(self, player: Player, message: requests.Request | Unknown, now: float) -> None:
        if isinstance(message, requests.Play):
            self.play(player, message, now)
            return
        if isinstance(message, requests.HostCommand | requests.Agree):
            if isinstance(message, requests.AddBot):
                self._lobby.check_bot_load(message.level)
            self._place(player).command(player, message, now)
            return
        if isinstance(message, requests.AboutSelf):
            self._profiles.serve(player, message, now)
            return
        if isinstance(message, _Entry) and message.keep_set:
            self._check_keeps_set(player, message)
        # Any request that names a match may lead to its replay, whatever it makes of that.
        if match := getattr(message, "match", None):
            self._challenge.check_open(match, player)
        match message:
            case requests.Ping():
                pass  # The hub has answered it.
            case requests.Solo(daily=True):
                self._check_new_game(player, now)
                self._challenge.play(player, message.countdown, now)
            case requests.FetchDaily():
                self._challenge.send(player)
            case requests.Solo(in_room=True):
                self._check_new_game(player, now)
                setup = checked_setup(message.rules, message.mode, message.speed, seats=1)
                self.practices.beside.end(player, now)
                self._place(player).play_beside(player, setup, message.countdown, now)
            case requests.PlayBot():
                self._check_new_game(player, now)
                self._lobby.play_bot(player, message, self._records, now)
            case requests.Practise():
                self._check_new_game(player, now)
                self.practices.enter(player, message, now)
            case requests.UseTool() | requests.Paint() | requests.PassTime():
                self.practices.serve(player, message, now)
            case requests.KeepBest():
                self.practices.keep_best(player, message)
            case requests.EndSolo() if self.practices.beside.of(player):
                self.practices.beside.end(player, now)
            case requests.EndSolo():
                if place := self._lobby.place_of(player):
                    place.end_game_beside(player, now)
            case requests.Solo():
                self._play_alone(player, message, now)
            case requests.Ready() if self._tournaments.tries_for(player, message):
                self._play_alone(player, message, now)
            case requests.FindMatch() if message.looking:
                self._check_new_game(player, now)
                self._matchmaker.find(player, now)
            case requests.FindMatch():
                self._matchmaker.stop(player, now)
            case requests.Join():
                self._check_disk()
                if message.room and not self._lobby.named(message.room):
                    self._policy.check_words(checked_name(message.room))
                if not message.watch:
                    self._policy.check_part(player)
                self._lobby.join(player, message, now)
            case requests.Browse():
                player.browsing = requests.Browse(message.search[:MAX_NAME_LENGTH], message.offset)
                self._lobby.send_lobby(player)
            case requests.Leave():
                self._lobby.leave(player, now)
            case requests.Ready():
                self._place(player).set_ready(player, message.ready, now)
            case requests.Say():
                self._say(player, message.text, now)
            case requests.Mute():
                self._mute(player, message)
            case requests.Withdraw() | requests.Rest():
                tournament = self._tournaments.named(message.tournament)
                if (entrant := tournament.entrants.number_of(player.person)) is None:
                    raise Refusal(
                        ErrorCode.NOT_ALLOWED,
                        phrase("not_entered", "You have not entered that tournament."),
                    )
                if isinstance(message, requests.Rest):
                    tournament.set_resting(entrant, message.resting)
                else:
                    tournament.withdraw(entrant, now)
            case requests.FetchReplay():
                self._lookups.fetch_replay(player, message)
            case requests.FetchRankings():
                self._lookups.fetch_rankings(player, message)
            case requests.FetchPlayerPage():
                self.player_pages.send(player, message.name)
            case requests.FetchSeason():
                self.season_askers.add(player)
            case requests.FetchProgress():
                self._records.send_progress(player)
            case requests.Share():
                if not (self._context.share and player.local):
                    raise Refusal(
                        ErrorCode.NOT_ALLOWED,
                        phrase(
                            "cannot_share_anothers",
                            "Only its own player can open an embedded server.",
                        ),
                    )
                player.send(self._context.share())
            case requests.Hello() | requests.Prove() | requests.Identify():
                raise Refusal(
                    ErrorCode.NOT_ALLOWED, phrase("hello_twice", "You have said hello already.")
                )
            case Unknown():
                raise Refusal(
                    ErrorCode.UNKNOWN_TYPE,
                    phrase("unknown_type", "This server does not know that type of message."),
                )
            case _:
                assert_never(message)

    def _check_keeps_set(self, player: Player, request: _Entry) -> None:
        place = self._lobby.place_of(player)
        wanted = request.room if isinstance(request, requests.Join) else None
        if place and place.would_leave_set(player, wanted):
            why = phrase(
                "still_playing",
                "You are still playing here. To go somewhere else, leave this room first.",
            )
            raise Refusal(ErrorCode.NOT_ALLOWED, why)

    def _check_new_game(self, player: Player, now: float) -> None:
        self._check_disk()
        if not player.solo_starts.spend(now):
            raise Refusal(
                ErrorCode.TOO_FAST,
                phrase("too_many_games", "The limit is 30 new games in 10 seconds."),
            )

    def _play_alone(
        self, player: Player, request: requests.Solo | requests.Ready, now: float
    ) -> None:
        self._check_new_game(player, now)
        solo = request if isinstance(request, requests.Solo) else requests.Solo()
        if tries := self._tournaments.tries_for(player, request):
            tries.begin(player, solo.countdown, now)
        else:
            self._lobby.play_solo(player, solo, now)

    def _say(self, player: Player, text: str, now: float) -> None:
        place = self._place(player)
        self._moderation.check_chat(player)
        self._policy.check_part(player)
        line = chat_line(player, text, now)
        self._policy.check_chat(line.text)
        if place.name:
            self._audit.chat(place.name, line.name, line.text)
        place.say(player, line)

    def _mute(self, player: Player, request: requests.Mute) -> None:
        key, place = name_key(request.player), self._lobby.place_of(player)
        others = [it.person for it in (place.players if place else ()) if it.key == key]
        if request.muted and not others:
            raise Refusal(ErrorCode.NO_PLAYER, NO_SUCH_MEMBER)
        if request.muted and len(player.muted) >= MAX_MUTED:
            raise Refusal(
                ErrorCode.NOT_ALLOWED,
                phrase("too_many_muted", "You can mute at most {limit} players.", limit=MAX_MUTED),
            )
        if request.muted:
            player.muted[others[0].id] = others[0]
        else:
            player.muted = {id: it for id, it in player.muted.items() if name_key(it.name) != key}
        send_muted(player)

    def _place(self, player: Player) -> Place:
        if place := self._lobby.place_of(player):
            return place
        raise Refusal(ErrorCode.NO_ROOM, phrase("join_first", "Join a room first."))

    def _check_disk(self) -> None:
        if self._context.matches.archive.unstored >= MAX_UNSTORED:
            raise Refusal(
                ErrorCode.BUSY,
                phrase("disk_behind", "The server's disk is behind: try again in a moment."),
            )
