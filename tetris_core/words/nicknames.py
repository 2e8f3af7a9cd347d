"""Made-up names that are fit for any screen."""

from typing import Final

# untranslated: a name is the same for everyone in a room, whatever their languages
_ADJECTIVES: Final = """
    Agile Amber Bold Brave Breezy Bright Calm Cheery Clever Cosmic Curious Daring Eager Electric
    Epic Fearless Frosty Gentle Golden Happy Jolly Keen Kind Lively Lucky Lunar Magic Merry Mighty
    Neon Nimble Noble Plucky Polar Proud Quick Rapid Royal Shiny Silver Solar Speedy Starry Sunny
    Super Swift Turbo Wise
""".split()  # noqa: SIM905
# untranslated: as above
_ANIMALS: Final = """
    Alpaca Badger Bison Cheetah Condor Crane Dingo Dolphin Dragon Eagle Elk Falcon Finch Fox
    Gazelle Gecko Griffin Hare Hawk Hedgehog Heron Ibex Iguana Jaguar Kestrel Koala Leopard Lion
    Llama Lynx Meerkat Moose Narwhal Ocelot Octopus Orca Otter Owl Panda Parrot Penguin Phoenix
    Puffin Puma Raven Tiger Toucan Wolf
""".split()  # noqa: SIM905


def nickname(number: int) -> str:
    """Any number gives one of 2,304.

    >>> nickname(3 + 48 * 36)
    'Brave Otter'
    """
    animal, adjective = divmod(number, len(_ADJECTIVES))
    return f"{_ADJECTIVES[adjective]} {_ANIMALS[animal % len(_ANIMALS)]}"
