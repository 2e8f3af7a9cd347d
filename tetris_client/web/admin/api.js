// Requests to the organiser's API.

import { abortAfter } from "../shared/deadline.js";
import { say, tr } from "../shared/translation.js";
import { credential } from "./credential.js";

export { segment } from "../shared/links.js";

const TIMEOUT_MS = 30_000;
const UPLOAD_TIMEOUT_MS = 120_000;

export class ApiError extends Error {
  /**
   * @param {number} status 0 if the server did not answer.
   * @param {string} sentence
   * @param {Record<string, any>} [answer] Its `code`, and any details.
   */
  constructor(status, sentence, answer = {}) {
    super(sentence);
    this.status = status;
    this.answer = answer;
  }
}

/** @param {unknown} error Anything but the API's is a bug, and is thrown again. */
export function errorMessage(error) {
  if (error instanceof ApiError) return error.message;
  throw error;
}

/** This device's time zone, for a query. The offset serves if the server lacks that zone. */
export function zoneQuery() {
  const zone = new Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
  return new URLSearchParams({ zone, utc_offset: String(-new Date().getTimezoneOffset()) });
}

/**
 * @param {string} method
 * @param {string} path After `/api/`.
 * @param {object} [body]
 * @param {number} [timeout] In milliseconds.
 */
async function request(method, path, body, timeout = TIMEOUT_MS) {
  const response = await fetch(`/api/${path}`, {
    method,
    headers: { Authorization: `Bearer ${credential()}` },
    body: body instanceof Blob ? body : body && JSON.stringify(body),
    signal: abortAfter(timeout),
  }).catch(unanswered);
  if (response.ok) return response;
  const error = await response.json().catch(() => null);
  const { status } = response;
  throw new ApiError(
    status,
    error?.phrase ? say(error.phrase) : tr("The server answered {status}.", { status }),
    error ?? {},
  );
}

/** @returns {never} */
function unanswered() {
  throw new ApiError(0, tr("The server is not answering."));
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body] A Blob is sent as it is, and anything else as JSON.
 */
export async function call(method, path, body) {
  const timeout = body instanceof Blob ? UPLOAD_TIMEOUT_MS : TIMEOUT_MS;
  return (await request(method, path, body, timeout)).json().catch(unanswered);
}

/**
 * A plain link could not carry the credential, except in its address.
 * @param {string} path
 * @param {string} fileName
 */
export async function download(path, fileName) {
  const response = await request("GET", path, undefined, 20 * TIMEOUT_MS);
  const href = URL.createObjectURL(await response.blob().catch(unanswered));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
