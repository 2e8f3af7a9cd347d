"""Every welcome is for a player that the human may be, and nobody is kept from their own."""

from testbed.simulation.model import Account
from tetris_core.protocol import events
from tetris_core.protocol.codes import code_in
from tetris_core.protocol.names import name_key
from tetris_server.players.registry import FORMER_NAMES


class Welcomes:
    def __init__(self, club):
        self._club, self._model = club, club.model

    def hear(self, tab, event):
        if isinstance(event, events.Welcome):
            self._club.tell(f"{tab} is welcomed as {event.name!r}")
            if not tab.token:
                self._welcome_guest(tab, event)
            elif tab.greeting:
                self._welcome(tab, event)
            else:
                own = {self._model.whole(id) for id in tab.came_as}
                assert event.player in own, f"{tab} was made another player: {event.name}"
            if tab.token:
                tab.player = event.player
                if not tab.wire.cut:
                    tab.human.remembered[tab.token] = event
            tab.greeting = False
        elif isinstance(event, events.Error) and event.fatal and tab.greeting:
            self._club.tell(f"{tab} is turned away: {event.code}")
            self._club.happened["turned away"] += 1
            tab.greeting = False
            if tab.token:
                self._check_refusal(tab, event.code)

    def _welcome_guest(self, tab, welcome):
        model, registry = self._model, self._club.hub.registry
        assert not welcome.player, "a guest was given a player"
        if tab.greeting and not welcome.resumed:
            tab.player = registry.named(welcome.name).id
            account = model.accounts.get(tab.player)
            assert not account or account.free, f"a guest was given a player: {welcome.name}"
            own_name = registry.record(tab.player).own_name
            assert account or own_name.startswith(tab.asked), f"a guest came back as {own_name}"
            if not tab.waking:
                is_banned = (tab.address, name_key(tab.asked)) in model.banned_guests
                assert not is_banned, "someone who is banned came in"

    def _welcome(self, tab, welcome):
        model, id = self._model, welcome.player
        assert id, f"{tab} has a token, and was given another's player or none: {welcome.name}"
        mates, (meant, may_be_new) = model.on_device(tab.token), self._meaning(tab)
        if tab.waking and welcome.resumed:
            assert id in map(model.whole, tab.came_as), f"{tab} woke as another: {welcome.name}"
        elif not tab.chosen and code_in(tab.asked):
            assert id in meant, "a code let in another player, or worked when it should not"
            code = model.codes[tab.asked]
            model.add_device(code.account, tab.token)
            model.admit(id)
            if code.expires < float("inf"):
                del model.codes[tab.asked]
        elif id not in meant:
            account = model.accounts.get(id)
            assert not account or account.free, f"{tab} was given another's player: {welcome.name}"
            assert may_be_new, f"{tab} became a second player: {welcome.name}"
            self._make(tab, id, mates)
        assert not model.is_banned(id), "someone who is banned came in"
        if model.admitted is not None:
            assert model.admitted & model.kin(id), "someone came in through the closed door"
        if not (tab.waking and welcome.resumed):
            holders = {it.id for it in model.family(id) if tab.token in it.devices}
            tab.came_as = {id} if id in holders else holders
        listed = [it.id for it in welcome.players]
        assert sorted(listed) == sorted(model.on_device(tab.token)), "a device lists other players"

    def _make(self, tab, id, mates):
        """A new player takes on whatever the device's others are being kept from."""
        model = self._model
        assert not any(map(model.is_banned, mates)), "someone who is banned came in"
        if account := model.accounts.get(id):
            assert self._is_called(id, tab.asked), f"{tab} was given a guest's player"
            account.free, account.human = False, tab.human
        else:
            own_name = self._club.hub.registry.record(id).own_name
            assert own_name.startswith(tab.asked[:15]), f"{tab} was given another name"
            account = model.add(Account(id, tab.human, own_name))
        account.past_names.add(name_key(tab.asked))
        account.devices.add(tab.token)
        account.muted |= any(map(model.is_muted, mates))
        for removed in model.removed.values():
            if not removed.isdisjoint(mates):
                removed.add(id)
        if model.admitted and tab.token in model.admitted:
            model.admitted ^= {tab.token}
            model.admit(id)

    def _meaning(self, tab):
        """The players that this greeting may mean, and whether it may make a new one."""
        model, mates = self._model, self._model.on_device(tab.token)
        if tab.chosen:
            return {model.whole(tab.chosen)} & set(mates), False
        if code_in(tab.asked):
            code = model.codes.get(tab.asked)
            works = code and self._club.now < code.expires
            return {model.whole(code.account.id)} if works else set(), False
        called = {id for id in mates if self._is_called(id, tab.asked)}
        if called or tab.typed:
            return called, not called
        key = name_key(tab.asked)
        parts = [part for id in mates for part in model.family(id)]
        had = [it for it in parts if key in it.past_names]
        numbered = [it for it in parts if any(n.startswith(f"{key} ") for n in it.past_names)]
        is_forgotten = all(len(it.past_names) > FORMER_NAMES for it in had)
        return {model.whole(it.id) for it in had + numbered * is_forgotten}, is_forgotten

    def _is_called(self, id, name):
        shown = self._club.hub.registry.record
        family = self._model.family(id)
        names = [name for it in family for name in (it.own_name, it.label, shown(it.id).name)]
        return name_key(name) in {name_key(it) for it in names if it}

    def _check_refusal(self, tab, code):
        model, (meant, may_be_new) = self._model, self._meaning(tab)
        if not meant or may_be_new or code in ("server_full", "too_many_guesses"):
            return
        is_shut = model.admitted is not None and not all(
            id in model.admitted and model.is_plain(id) for id in meant
        )
        is_unlisted = not all(any(it.label for it in model.family(id)) for id in meant)
        has_cause = {
            "banned": any(map(model.is_banned, meant)),
            "door_closed": is_shut,
            "bad_name": model.policy == "class_list" and is_unlisted,
            "moved": tab.waking,
        }
        assert has_cause.get(code), f"{tab} was kept from their own player: {code}"
