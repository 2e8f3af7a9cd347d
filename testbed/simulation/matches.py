"""Which kind of match a seed simulates."""

from testbed.simulation.bot_trials import BotPartyTrial, BotTrial
from testbed.simulation.party_trial import PartyTrial
from testbed.simulation.trial import Trial

PARTY_EVERY = 8
BOTS_EVERY = 5


def simulate(seed):
    """Returns a count of what happened. A failure says how to repeat it."""
    has_bots = seed % BOTS_EVERY == BOTS_EVERY - 1
    battle, party = (BotTrial, BotPartyTrial) if has_bots else (Trial, PartyTrial)
    try:
        return (party if seed % PARTY_EVERY == PARTY_EVERY - 1 else battle)(seed).run()
    except Exception as error:
        error.add_note(
            f"repeat it with: python -m testbed.simulation.sweep --first {seed} --matches 1"
        )
        raise
