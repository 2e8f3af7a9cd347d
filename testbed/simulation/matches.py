"""Which kind of match a seed simulates."""

from testbed.simulation.party_trial import PartyTrial
from testbed.simulation.trial import Trial

PARTY_EVERY = 8


def simulate(seed):
    """Returns a count of what happened. A failure says how to repeat it."""
    try:
        return (PartyTrial if seed % PARTY_EVERY == PARTY_EVERY - 1 else Trial)(seed).run()
    except Exception as error:
        error.add_note(
            f"repeat it with: python -m testbed.simulation.sweep --first {seed} --matches 1"
        )
        raise
