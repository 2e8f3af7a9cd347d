/** What holds for every match, and so is known before any rule data has come. */

export const TICKS_PER_SECOND = 60;
/** No match lasts longer than six hours. */
export const MAX_TICKS = 6 * 60 * 60 * TICKS_PER_SECOND;
export const KINDS = "IOTSZJL";
