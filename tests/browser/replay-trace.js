/** Feed traces to the page's session, and print its state after each step, as session_traces.py does. */

import { readFileSync } from "node:fs";
import { decodeEvent } from "../../tetris_client/web/shared/net/messages.js";
import { Session } from "../../tetris_client/web/shared/net/session.js";

const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const pick = (from, names) => names.map((name) => [name, from[camelCase(name)]]);

function stateOf(session, now, sent) {
  const { match, clock } = session;
  const state = [...pick(session, sessionFields), ["sent", sent.splice(0)]];
  state.push(["clock", [clock.read(now), clock.ping]]);
  if (match) {
    match.update(now);
    const views = match.views().map((it) => it && [it.well, it.status, it.counts, it.target]);
    const own = [...pick(match, matchFields), ["views", views]];
    state.push(...own.map(([name, value]) => [`match.${name}`, value]));
  }
  return state.map(([name, value]) => [name, JSON.stringify(value)]);
}

function replay(trace) {
  const sent = [];
  const session = new Session((request) => sent.push(request));
  let before = new Map();
  return trace.map(([now, action, ...values]) => {
    if (action === "event") session.receive(decodeEvent(values[0]), now);
    else if (action === "link") session.receive(values[0], now);
    else if (action === "leave") session.leave();
    else if (action === "end_solo") session.endSolo();
    else session.match[camelCase(action)](...values, now);
    const state = new Map(stateOf(session, now, sent));
    const changed = [...state].filter(([name, json]) => before.get(name) !== json);
    const gone = [...before.keys()].filter((name) => !state.has(name));
    before = state;
    return [changed, gone];
  });
}

const { traces, sessionFields, matchFields } = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(traces.map(replay)));
