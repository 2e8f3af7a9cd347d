/* Generated from the Python by `make generate`. Do not edit. */

import { tr } from "../../../shared/translation.js";

/** @type {string} */
export const ADD_DEVICE = tr("Add a device");
/** @type {string} */
export const ADD_DEVICE_HELP = tr("Scan this with your other device, or type the code there in place of your name.");
/** @type {string} */
export const ANOTHER_NAME = tr("No, choose another name");
/** @type {string} */
export const ASK_ORGANISER = tr("Ask the organiser");
/** @type {string} */
export const BADGE_COLOUR = tr("Colour");
/** @type {string} */
export const BADGE_SHAPE = tr("Shape");
/** @type {string} */
export const CHANGE_NAME = tr("Change your name");
/** @type {string} */
export const CODE_EXPIRED = tr("That code is too old now.");
/** @type {string} */
export const CODE_IS_SECRET = tr("Keep it to yourself: whoever uses it plays as you. It works once.");
/** @type {string} */
export const CONTROLS_FOLLOW = tr("My controls follow me");
/** @type {string} */
export const CONTROLS_FOLLOW_HELP = tr("Your keys and handling, on every device that you play on");
/** @type {(values: {date: string | number}) => string} */
export const DEVICE_LAST_USED = (values) => tr("Last used {date}", values);
/** @type {string} */
export const IS_THAT_YOU = tr("Is that you?");
/** @type {string} */
export const ITS_ME = tr("It's me");
/** @type {string} */
export const MY_PAGE = tr("My page");
/** @type {string} */
export const NEW_CODE = tr("Get a new code");
/** @type {string} */
export const NEW_NAME_NEEDS_APPROVAL = tr("You will have a made-up name until the organiser has seen the new one.");
/** @type {string} */
export const NOT_A_CODE = tr("A code has some letters and then three numbers, like BCDF-234.");
/** @type {string} */
export const REMOVE_DEVICE = tr("Remove this device?");
/** @type {(values: {name: string | number}) => string} */
export const REMOVE_DEVICE_WARNING = (values) => tr("To play as {name} on it again, you will need a code.", values);
/** @type {string} */
export const RENAME_KEEPS = tr("You keep your scores and your seat.");
/** @type {string} */
export const SHOW_YOUR_NUMBER = tr("Show this number to the organiser. When they say yes, you are in.");
/** @type {string} */
export const SOMEONE_ELSES_TURN = tr("Someone else's turn");
/** @type {string} */
export const TAKE_ME_OFF = tr("Take me off this device");
/** @type {(values: {name: string | number}) => string} */
export const TAKE_ME_OFF_WARNING = (values) => tr("Your scores stay. To play as {name} here again, you will need a code or the organiser's help.", values);
/** @type {string} */
export const THIS_DEVICE = tr("This device");
/** @type {string} */
export const TYPE_THE_CODE = tr("On your other device, type this code in place of your name.");
/** @type {string} */
export const UNKNOWN_DEVICE = tr("Unknown device");
/** @type {string} */
export const WAITING_FOR_ORGANISER = tr("Waiting for the organiser");
/** @type {string} */
export const WHERE_CODES_ARE = tr("If it is you, type your code. It is on your card, or under “Add a device” on the device that you used before.");
/** @type {string} */
export const YOUR_BADGE = tr("Your badge");
/** @type {string} */
export const YOUR_CODE = tr("Your code");
/** @type {string} */
export const YOUR_DEVICES = tr("Your devices");
