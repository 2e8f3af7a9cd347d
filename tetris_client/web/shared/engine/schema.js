/**
 * Readers, which turn parsed JSON into typed values with every default filled in.
 *
 * A reader throws `Invalid` for a value of the wrong shape. The types of the messages are inferred
 * from their readers, which `tools/readers.py` writes into `generated/`.
 */

import { UNPRINTABLE } from "../generated/constants.js";

/**
 * @template T
 * @typedef {(value: unknown) => T} Reader
 */

/** What the server sent cannot be true. */
export class Invalid extends Error {}

const MAX_TEXT = 4096;
const MAX_ITEMS = 4096;
const MAX_DEPTH = 8;
const TO_REPLACE = new RegExp(UNPRINTABLE, "gu");

/**
 * @param {unknown} holds
 * @param {string} problem
 * @returns {asserts holds}
 */
export function check(holds, problem) {
  if (!holds) throw new Invalid(problem);
}

/**
 * @param {number} low
 * @returns {Reader<number>}
 */
export function between(low, high = Number.MAX_SAFE_INTEGER) {
  return (value) => {
    check(typeof value === "number" && Number.isInteger(value), "expected a whole number");
    check(low <= value && value <= high, "a number is out of range");
    return value;
  };
}

export const integer = between(Number.MIN_SAFE_INTEGER);
export const count = between(0);
export const positive = between(1);

/** @type {Reader<number>} */
export const real = (value) => {
  check(typeof value === "number" && Math.abs(value) <= 1e12, "expected a number");
  return value;
};

/** @type {Reader<boolean>} */
export const flag = (value) => {
  check(typeof value === "boolean", "expected true or false");
  return value;
};

/** @type {Reader<string>} */
export const text = (value) => {
  check(typeof value === "string" && value.length <= MAX_TEXT, "expected a short text");
  return value;
};

/**
 * Text without the controls that could break a line or turn it round.
 * @type {Reader<string>}
 */
export const label = (value) => text(value).replace(TO_REPLACE, (_, fine) => fine ?? "\ufffd");

/**
 * A message's `type`, by which its reader was chosen.
 * @template {string} T
 * @param {T} type
 */
export function tag(type) {
  return () => type;
}

/**
 * @param {RegExp} pattern
 * @returns {Reader<string>}
 */
export function matching(pattern) {
  return (value) => {
    const given = text(value);
    check(pattern.test(given), "a text has the wrong form");
    return given;
  };
}

/**
 * @template {string | number} T
 * @param {...T} choices
 * @returns {Reader<T>}
 */
export function oneOf(...choices) {
  return (value) => {
    const choice = choices.find((it) => it === value);
    check(choice !== undefined, "an unknown choice");
    return choice;
  };
}

/**
 * A field that is left out at its default, which is given as it would be on the wire.
 * @template T
 * @param {Reader<T>} read
 * @param {unknown} fallback
 * @returns {Reader<T>}
 */
export function or(read, fallback) {
  return (value) => read(value === undefined ? fallback : value);
}

/**
 * @template T
 * @param {Reader<T>} read
 * @returns {Reader<T | null>}
 */
export function maybe(read) {
  return (value) => (value === undefined || value === null ? null : read(value));
}

/**
 * @template T
 * @param {Reader<T>} read
 * @returns {Reader<readonly T[]>}
 */
export function list(read, least = 0, most = MAX_ITEMS) {
  return (value) => {
    check(Array.isArray(value), "expected a list");
    check(least <= value.length && value.length <= most, "a list has the wrong length");
    return value.map((item) => read(item));
  };
}

/**
 * @template A, B
 * @param {Reader<A>} first
 * @param {Reader<B>} second
 * @returns {Reader<readonly [A, B]>}
 */
export function pair(first, second) {
  return (value) => {
    check(Array.isArray(value) && value.length === 2, "expected a pair");
    return [first(value[0]), second(value[1])];
  };
}

/** @type {Reader<Record<string, unknown>>} */
export const object = (value) => {
  check(typeof value === "object" && value && !Array.isArray(value), "expected a map");
  return /** @type {Record<string, unknown>} */ (value);
};

/**
 * @template T
 * @param {Reader<T>} read
 * @returns {Reader<Record<string, T>>}
 */
export function mapOf(read) {
  return (value) =>
    Object.fromEntries(Object.entries(object(value)).map(([key, it]) => [text(key), read(it)]));
}

/**
 * A value that may have one of several types.
 * @template {Record<string, Reader<unknown>>} R
 * @param {R} readers By `typeof`.
 * @returns {Reader<ReturnType<R[keyof R]>>}
 */
export function either(readers) {
  return (value) => {
    const read = readers[typeof value];
    check(read, "a value has the wrong type");
    return /** @type {ReturnType<R[keyof R]>} */ (read(value));
  };
}

/**
 * A struct inside itself. The depth is limited, or a server could overflow the stack.
 * @template T
 * @param {() => Reader<T>} reader
 * @returns {Reader<T>}
 */
export function nested(reader) {
  let depth = 0;
  return (value) => {
    try {
      depth += 1;
      check(depth <= MAX_DEPTH, "a value is nested too deeply");
      return reader()(value);
    } finally {
      depth -= 1;
    }
  };
}

/**
 * Unknown fields are dropped, since a newer server may add some.
 * @template {Record<string, Reader<unknown>>} F
 * @param {F} fields
 * @returns {Reader<{readonly [K in keyof F]: ReturnType<F[K]>}>}
 */
export function struct(fields) {
  const readers = Object.entries(fields);
  return (value) => {
    const given = object(value);
    /** @type {Record<string, unknown>} */
    const result = {};
    for (const [name, read] of readers) result[name] = read(given[name]);
    return /** @type {{[K in keyof F]: ReturnType<F[K]>}} */ (result);
  };
}

/**
 * A struct that travels as an array of its fields, in order.
 * @template {Record<string, Reader<unknown>>} F
 * @param {F} fields
 */
export function arrayStruct(fields) {
  const names = Object.keys(fields);
  const read = struct(fields);
  return (/** @type {unknown} */ value) => {
    check(Array.isArray(value), "expected a list");
    return read(Object.fromEntries(names.map((name, index) => [name, value[index]])));
  };
}
