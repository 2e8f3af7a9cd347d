/**
 * One tab's `Link`, with a browser around it that simulated_tab.py plays, a line at a time.
 *
 * A line in has the time, the storage and code to run. The line out has its value, the storage, and
 * what the link did with its sockets and its timer.
 */

import { createInterface } from "node:readline";
import { runInThisContext } from "node:vm";
import { Link, now } from "../../tetris_client/web/shared/net/link.js";

let call;
let effects;
let timer = null;
const sockets = [];
const page = new EventTarget();

for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(globalThis, name, {
    get() {
      const items = call.storage[name];
      if (!items) throw new Error("storage is forbidden");
      return {
        getItem: (key) => items[key] ?? null,
        setItem: (key, value) => Object.assign(items, { [key]: value }),
        removeItem: (key) => delete items[key],
      };
    },
  });
}

Object.assign(globalThis, {
  Link,
  now,
  page,
  sockets,
  performance: { now: () => call.now * 1000 },
  location: { protocol: "http:", host: "club.test", reload: () => effects.push(["reload"]) },
  document: Object.assign(new EventTarget(), { hidden: false }),
  reportError: (error) => effects.push(["error", error.message]),
  addEventListener: page.addEventListener.bind(page),
  setTimeout(act, milliseconds) {
    timer = act;
    effects.push(["timer", milliseconds / 1000]);
  },
  clearTimeout() {
    timer = null;
  },
  runTimer: () => timer?.(),
  WebSocket: class {
    constructor() {
      this.number = sockets.push(this) - 1;
      effects.push(["connect", this.number]);
    }
    send(text) {
      effects.push(["send", this.number, text]);
    }
    close() {
      effects.push(["close", this.number]);
    }
  },
});

for await (const line of createInterface({ input: process.stdin })) {
  call = JSON.parse(line);
  effects = [];
  const value = runInThisContext(call.code) ?? null;
  process.stdout.write(`${JSON.stringify({ value, effects, storage: call.storage })}\n`);
}
