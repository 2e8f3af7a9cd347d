/** Watches the page's own session for browser_lag.py. It presses no key. */

export async function observe(brokenClockSeconds) {
  const { ClientMatch } = await import("/shared/net/client-match.js");
  const { ServerClock } = await import("/shared/net/clock.js");
  const { Session } = await import("/shared/net/session.js");
  const { now } = await import("/shared/net/link.js");
  const { timeOf } = await import("/shared/net/timeline.js");
  const { Game } = await import("/shared/engine/game.js");
  const { dropDistance } = await import("/shared/engine/well.js");
  const seen = new Map();
  const slides = new Map();
  const lastMoments = new Set();
  let session = null;
  let readyAfter;
  let isPlaying = true;

  /** Have `wrapper` called in place of a method, with a function that calls the method. */
  function wrap({ prototype }, name, wrapper) {
    const method = prototype[name];
    prototype[name] = function (...given) {
      return wrapper(this, () => method.apply(this, given), ...given);
    };
  }

  const pieceId = (match, pieces) => JSON.stringify([match.id, match.seat, pieces]);

  function look(match) {
    const { game } = match;
    const id = game?.pieces && pieceId(match, game.pieces);
    if (id && isPlaying && !seen.has(id)) seen.set(id, [game.well, game.tick, slides.get(id)]);
  }

  function isLastTick(game) {
    const trial = new Game(game.data, game.well, game.status(), game.private());
    trial.advance(1);
    return trial.pieces > game.pieces;
  }

  wrap(Session, "receive", (self, receive) => {
    session = self;
    session.match?.update(now()); // Before a snapshot can correct what was shown.
    receive();
  });
  wrap(ClientMatch, "update", (match, update) => {
    update();
    look(match);
  });
  wrap(ClientMatch, "press", (match, press, key, time) => {
    match.update(time);
    const { game } = match;
    if (!game?.active) return press();
    const id = pieceId(match, game.pieces + 1);
    if (isLastTick(game)) lastMoments.add(id);
    const sent = press();
    slides.delete(id);
    if (key === "left" || key === "right") {
      const { cells } = game.status().piece;
      const rows = dropDistance(game.well, cells, game.data);
      const landing = cells.map(([row, column]) => [row + rows, column]);
      if (!rows) slides.set(id, landing);
    }
    look(match);
    return sent;
  });
  if (brokenClockSeconds) {
    wrap(ServerClock, "read", (_, read) => read() - brokenClockSeconds);
    wrap(ServerClock, "onEarly", () => {});
  }

  return {
    async setSpeed(speed) {
      while (!session?.room) await new Promise((done) => setTimeout(done, 50));
      session.send({ type: "configure", speed });
    },
    /** The game to play, and the time of day at which its tick opened. Between games, get ready. */
    state() {
      const match = session?.match ?? null;
      if (session?.room && (!match || match.end) && readyAfter !== match) {
        readyAfter = match;
        session.send({ type: "ready" });
      }
      match?.update(now());
      if (match?.phase !== "running" || !match.game?.active) return null;
      const { game } = match;
      const openedAt = Date.now() / 1000 + timeOf(match.timeline, game.tick) - match.time;
      const status = { ...game.status(), last_lock: null };
      const hidden = { ...game.private(), garbage: game.private().garbage.map(Object.values) };
      return JSON.stringify([match.id, game.well, status, Object.values(hidden), openedAt]);
    },
    stop() {
      isPlaying = false;
      return [...seen].map(([id, sighting]) => [JSON.parse(id), ...sighting, lastMoments.has(id)]);
    },
  };
}
