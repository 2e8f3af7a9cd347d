import { KINDS as a, MAX_TICKS as b, TICKS_PER_SECOND as c } from "../generated/constants.js";

export const KINDS = a;
export const MAX_TICKS = b;
export const TICKS_PER_SECOND = c;
