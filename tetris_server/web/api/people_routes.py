"""The API's addresses for keeping order, names and devices. docs/api.md describes them."""

import trio
from trio import current_time as now

from tetris_server.organiser.devices import Devices
from tetris_server.organiser.finding import person_named, person_with_id
from tetris_server.organiser.names import Names
from tetris_server.organiser.people import People
from tetris_server.organiser.player_report import player_report
from tetris_server.organiser.player_search import PlayerPage, search_players
from tetris_server.players.codes import CODE_SECONDS
from tetris_server.session.hub import Hub
from tetris_server.web.api import bodies
from tetris_server.web.api.api import Api
from tetris_server.web.api.bodies import AboutPlayer
from tetris_server.web.api.little_by_little import little_by_little
from tetris_server.web.router import Route


def people_routes(api: Api, hub: Hub) -> list[Route]:
    route, reading = api.route, api.reading
    people, names, devices = People(hub), Names(hub), Devices(hub)

    async def change_policy(change: bodies.NamePolicyChange) -> None:
        with trio.CancelScope(shield=True):  # Half of the names must not be left on show.
            await little_by_little(names.change_policy(change.policy, change.blocked_words, now))

    async def search(wanted: bodies.PlayerSearch) -> PlayerPage:
        steps = search_players(hub, wanted.search, wanted.after, wanted.size)
        (page,) = await little_by_little(steps)
        return page

    return [
        reading("POST /api/bans", bodies.NewBan,
                lambda it: people.ban(it.player, now(), by_address=it.by_address),
                lambda it: people.ban_losses(it.player, by_address=it.by_address)),
        route("DELETE /api/bans/{name}", lambda name: people.unban(name, now())),
        reading("POST /api/mutes", AboutPlayer, lambda it: people.mute(it.player)),
        route("DELETE /api/mutes/{name}", people.unmute),
        reading("PATCH /api/door", bodies.DoorChange,
                lambda it: people.close_door() if it.closed else people.open_door()),
        reading("POST /api/admissions", bodies.Admission,
                lambda it: people.admit(it.player, it.number)),
        route("DELETE /api/admissions/{name}", lambda name: people.unadmit(name, now()),
              people.unadmit_losses),

        reading("POST /api/renamings", bodies.NewName,
                lambda it: {"name": names.rename(it.player, it.name, now())}),
        route("DELETE /api/renamings/{name}", lambda name: names.undo_rename(name, now())),
        reading("PATCH /api/names", bodies.NamePolicyChange, change_policy),
        reading("POST /api/approvals", AboutPlayer,
                lambda it: names.set_approved(it.player, True, now())),
        route("DELETE /api/approvals/{name}", lambda name: names.set_approved(name, False, now())),

        reading("GET /api/players", bodies.PlayerSearch, search),
        route("GET /api/players-by-id/{id}",
              lambda id: player_report(hub, person_with_id(hub.registry, id))),
        route("GET /api/players/{name}",
              lambda name: player_report(hub, person_named(hub.registry, name))),
        route("DELETE /api/players/{name}/devices/{device}",
              lambda name, device: devices.remove(name, device, now())),
        reading("POST /api/seat-codes", AboutPlayer,
                lambda it: {"code": devices.seat_code(it.player), "seconds": CODE_SECONDS}),
        reading("POST /api/allowed-claims", bodies.ClaimNumbers,
                lambda it: {"numbers": devices.allow(it.numbers, now())}),
        reading("POST /api/refused-claims", bodies.ClaimNumber,
                lambda it: devices.refuse(it.number, now())),
    ]  # fmt: skip
