"""The wording of who a player is: their name, their devices, and taking turns on one."""

from typing import Final

from tetris_core.translation import LazyText

# Taking turns

WHO_IS_PLAYING: Final = LazyText("Who is playing?")
SOMEONE_ELSES_TURN: Final = LazyText("Someone else's turn")
NAME_OR_CODE: Final = LazyText("Your name, or your code")
TURN_ENDS_GAME: Final = LazyText("The game is not over yet, and {name} will be out of it.")
TURN_ENDS_SET: Final = LazyText("{name} will lose the set, unless they come back in time.")
PLAY_HERE: Final = LazyText("Play here")
PLAYING_ELSEWHERE: Final = LazyText("Playing somewhere else")
HELLO_PLAYER: Final = LazyText("Hello, {name}!")

# A name that is someone else's

IS_THAT_YOU: Final = LazyText("Is that you?")
WHERE_CODES_ARE: Final = LazyText(
    "If it is you, type your code. It is on your card, or under “Add a device” on the device that "
    "you used before."
)
YOUR_CODE: Final = LazyText("Your code")
NOT_A_CODE: Final = LazyText("A code has some letters and then three numbers, like BCDF-234.")
MISTYPED_CODE: Final = LazyText("That looks like a code with a mistake in it: check each letter.")
ITS_ME: Final = LazyText("It's me")
ASK_ORGANISER: Final = LazyText("Ask the organiser")
ANOTHER_NAME: Final = LazyText("No, choose another name")
WAITING_FOR_ORGANISER: Final = LazyText("Waiting for the organiser")
SHOW_YOUR_NUMBER: Final = LazyText(
    "Show this number to the organiser. When they say yes, you are in."
)

# A player's own name

CHANGE_NAME: Final = LazyText("Change your name")
RENAME_KEEPS: Final = LazyText("You keep your scores and your seat.")
NAME_IS_NOW: Final = LazyText("Your name here is {name}.")
NAME_AWAITS_APPROVAL: Final = LazyText("You are {name} until the organiser has seen your name.")
NAME_IS_NICKNAME: Final = LazyText("Everyone has a made-up name here, and yours is {name}.")
CARD_OR_LISTED_NAME: Final = LazyText(
    "Type the code on your card, or your name as it is on the class list."
)
NAME_FROM_CLASS_LIST: Final = LazyText("Your name comes from the class list.")
NAME_FROM_ORGANISER: Final = LazyText("The organiser has chosen your name.")
NEW_NAME_NEEDS_APPROVAL: Final = LazyText(
    "You will have a made-up name until the organiser has seen the new one."
)

# Badges, devices and controls

YOUR_BADGE: Final = LazyText("Your badge")
BADGE_SHAPE: Final = LazyText("Shape")
BADGE_COLOUR: Final = LazyText("Colour")
YOUR_DEVICES: Final = LazyText("Your devices")
THIS_DEVICE: Final = LazyText("This device")
UNKNOWN_DEVICE: Final = LazyText("Unknown device")
DEVICE_LAST_USED: Final = LazyText("Last used {date}")
ADD_DEVICE: Final = LazyText("Add a device")
ADD_DEVICE_HELP: Final = LazyText(
    "Scan this with your other device, or type the code there in place of your name."
)
TYPE_THE_CODE: Final = LazyText("On your other device, type this code in place of your name.")
CODE_IS_SECRET: Final = LazyText(
    "Keep it to yourself: whoever uses it plays as you. It works once."
)
CODE_EXPIRED: Final = LazyText("That code is too old now.")
NEW_CODE: Final = LazyText("Get a new code")
REMOVE_DEVICE: Final = LazyText("Remove this device?")
REMOVE_DEVICE_WARNING: Final = LazyText("To play as {name} on it again, you will need a code.")
TAKE_ME_OFF: Final = LazyText("Take me off this device")
TAKE_ME_OFF_WARNING: Final = LazyText(
    "Your scores stay. To play as {name} here again, you will need a code or the organiser's help."
)
CONTROLS_FOLLOW: Final = LazyText("My controls follow me")
CONTROLS_FOLLOW_HELP: Final = LazyText("Your keys and handling, on every device that you play on")
