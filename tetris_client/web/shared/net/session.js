/** Everything that a client knows of one server. No I/O: news and the time in, requests out. */

import { Invalid } from "../engine/schema.js";
import { CHAT_LINES } from "../generated/constants.js";
import {
  DUEL_LOST_TO_RESTART,
  GAME_LOST,
  GAME_LOST_TO_RESTART,
  GAME_LOST_TO_TIMEOUT,
  GAME_STOPPED_RANKED,
  GAME_STOPPED_UNRANKED,
  MATCH_LOST_TO_RESTART,
  ROOM_LOST,
  ROOM_LOST_TO_RESTART,
  ROOM_LOST_TO_TIMEOUT,
  SEARCH_LOST,
  SEARCH_LOST_TO_RESTART,
  SET_LOST_TO_RESTART,
} from "../generated/words.js";
import { tr } from "../translation.js";
import { ClientMatch } from "./client-match.js";
import { ServerClock } from "./clock.js";
import { checkEnd, checkPractice, checkRoom } from "./validation.js";

/** @typedef {import("./protocol.js").News} News */
/** @typedef {import("../generated/events.js").RoomState} RoomState */
/** @typedef {import("../generated/events.js").Search} Search */

const NONSENSE = tr("The server sent something that makes no sense: reload the page.");

export class Session {
  clock = new ServerClock();
  name = "";
  /** @type {import("../generated/events.js").Welcome | null} */
  welcome = null;
  /** @type {import("../generated/events.js").LobbyState} */
  lobby = {
    type: "lobby",
    rooms: [],
    online: 0,
    total: 0,
    offset: 0,
    removed_from: [],
    looking: 0,
  };
  /** Whether the server has said so. Just after a welcome, `room` is null either way. */
  inLobby = false;
  /** @type {RoomState | null} */
  room = null;
  /**
   * The latest match. It stays after its end, until another starts or the player leaves.
   * @type {ClientMatch | null}
   */
  match = null;
  /**
   * The room's latest match, while `match` is a game that is played beside it.
   * @type {import("../generated/events.js").Corner | null}
   */
  corner = null;
  /**
   * While the server runs the lesson or an exercise for the player.
   * @type {import("../generated/events.js").PracticeState | null}
   */
  practice = null;
  /** @type {readonly import("../generated/events.js").Chat[]} */
  chat = [];
  /** @type {readonly string[]} */
  muted = [];
  /**
   * The organiser's latest, for whoever wants to show it and clear it.
   * @type {import("../generated/events.js").Chat | null}
   */
  announcement = null;
  /**
   * The one whose room the player is in, or else one that they have entered.
   * @type {import("../generated/events.js").TournamentState | null}
   */
  tournament = null;
  /** When that arrived, which is when its `seconds_left` began to run down. */
  tournamentAt = 0;
  /** @type {Search | null} While the player is looking for a match. */
  search = null;
  /** @type {import("../generated/events.js").Rankings | null} */
  rankings = null;
  /** @type {import("../generated/events.js").SeasonTable | null} */
  season = null;
  /** @type {import("../generated/events.js").Progress | null} */
  progress = null;
  /** @type {import("../generated/events.js").Daily | null} */
  daily = null;
  /** @type {readonly import("../generated/events.js").KnownDevice[] | null} */
  devices = null;
  /**
   * The latest, for whoever wants to show it and clear it.
   * @type {import("../generated/events.js").Refusal | null}
   */
  refusal = null;
  /**
   * Why the connection has ended and is not being made again, in a sentence.
   * @type {string | null}
   */
  lost = null;
  /**
   * The same for programs, where the server gave a code.
   * @type {string | null}
   */
  lostCode = null;
  /**
   * Why the connection is down, in a sentence, while it is being made again.
   * @type {string | null}
   */
  interrupted = null;
  /**
   * What a reconnection found gone, in a sentence, for whoever shows it and clears it.
   * @type {string | null}
   */
  notice = null;
  #leaving = false;
  /**
   * Where the player was before a reconnection, until the server says that they still are.
   * @type {RoomState | Search | ClientMatch | null}
   */
  #leftBehind = null;
  /** @type {Set<(news: News | null) => void>} */
  #listeners = new Set();

  /** @param {(request: import("../generated/requests.js").Request) => void} send */
  constructor(send) {
    this.send = send;
  }

  /** The player, as the room lists them. */
  get member() {
    return this.room?.members.find((member) => member.name === this.name) ?? null;
  }

  /** In a duel from Find a match, which has no room and no bot. */
  get rival() {
    const { room, match } = this;
    if (room || match?.setup.seats !== 2 || match.seat === null) return null;
    return match.start.bot_level ? null : match.names[1 - match.seat];
  }

  /**
   * Hear of every change but snapshots, pongs, the boss and the corner: read those each frame.
   * @param {(news: News | null) => void} listener Given null for a change that was made here.
   * @returns {() => void} What ends the subscription.
   */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Go back to the lobby. What the room has already sent is ignored as it comes. */
  leave() {
    this.#leave();
    this.#notify(null);
  }

  /** Go back to the room from a game that is played beside it. */
  endSolo() {
    if (!this.match?.start.in_room) return;
    this.match = this.corner = null;
    this.send({ type: "end_solo" });
    this.#notify(null);
  }

  /**
   * @param {News} news
   * @param {number} now When it arrived.
   */
  receive(news, now) {
    const { lost } = this;
    if (news.type === "disconnected") {
      this.#lose((news.code === "shutdown" && describeStop(this.match)) || news.message, news.code);
    } else if (news.type === "interrupted") {
      this.interrupted = describeStop(this.match) ?? news.message;
      this.inLobby = false;
      this.lost = this.lostCode = null;
      this.clock = new ServerClock(); // The next connection may be to another run of the server.
    } else if (!lost) {
      try {
        this.#onEvent(news, now);
      } catch (error) {
        if (!(error instanceof Invalid)) throw error;
        this.#lose(NONSENSE, "bad_message");
      }
      if (this.match && !this.interrupted) this.match.heardAt = now;
    }
    if (this.lost !== lost || !["snapshot", "pong", "boss", "corner"].includes(news.type))
      this.#notify(news);
  }

  /** @param {News | null} news */
  #notify(news) {
    for (const listener of [...this.#listeners]) {
      try {
        listener(news);
      } catch (error) {
        reportError(error); // A bug in a screen must not stop the pings that keep the seat.
      }
    }
  }

  /**
   * The first reason stands.
   * @param {string} why
   * @param {string | null} code
   */
  #lose(why, code) {
    if (this.lost) return;
    this.lost = why;
    this.lostCode = code;
    this.interrupted = null;
  }

  #leave() {
    this.#forgetRoom();
    this.#leaving = true;
    this.#leftBehind = this.search = null;
    this.send({ type: "leave" });
  }

  #forgetRoom() {
    this.room = this.match = this.corner = this.practice = null;
    this.chat = [];
  }

  /**
   * @param {import("../generated/events.js").ServerEvent} event
   * @param {number} now
   */
  #onEvent(event, now) {
    if (event.type === "pong") this.clock.onPong(event, now);
    else if (event.type === "welcome") this.#onWelcome(event);
    else if (event.type === "rankings") this.rankings = event;
    else if (event.type === "season_table") this.season = event;
    else if (event.type === "daily") this.daily = event;
    else if (event.type === "progress") this.progress = event;
    else if (event.type === "devices") this.devices = event.devices;
    else if (event.type === "lobby") this.#onLobby(event);
    else if (event.type === "error") this.#onRefusal(event);
    else if (event.type === "muted") this.muted = event.names;
    else if (event.type === "tournament") this.#onTournament(event, now);
    else if (event.type === "chat") this.#onChat(event);
    else if (event.type === "chat_cleared") {
      this.chat = [];
      this.announcement = null;
    } else if (!this.#leaving) this.#onRoomEvent(event);
  }

  /** @param {import("../generated/events.js").Chat} line */
  #onChat(line) {
    if (line.announcement) this.announcement = line;
    if (line.announcement || !this.#leaving) this.chat = [...this.chat, line].slice(-CHAT_LINES);
  }

  /**
   * One who is through to a next stage hears of both, and the finished one gives way.
   * @param {import("../generated/events.js").TournamentState} state
   * @param {number} now
   */
  #onTournament(state, now) {
    const [here, known] = [this.room?.tournament, this.tournament];
    if (known && state.name !== here && state.name !== known.name) {
      const isStale = ["finished", "deleted"].includes(state.state) && known.state !== "finished";
      if (here === known.name || isStale) return;
    }
    this.tournamentAt = now;
    this.tournament = state.state === "deleted" ? null : state;
  }

  /** @param {import("../generated/events.js").ServerEvent} event */
  #onRoomEvent(event) {
    const { match } = this;
    if (event.type === "room") {
      checkRoom(event);
      // A tournament moves its players from room to room, and a join ends a solo game.
      const wasAlone = match?.isAlone || this.practice;
      if (this.room ? !isSameRoom(this.room, event) : wasAlone) this.#forgetRoom();
      if (this.welcome?.seat_lost === "restarted" && this.#wasPlaying()) {
        this.notice = DUEL_LOST_TO_RESTART;
      }
      this.room = event;
      this.inLobby = false;
      this.#leftBehind = null;
    } else if (event.type === "practice") {
      const practice = { ...event, rule_data: event.rule_data ?? this.practice?.rule_data ?? null };
      if (!event.closed) checkPractice(practice);
      if (!event.asked.in_room) this.#forgetRoom();
      this.practice = event.closed ? null : practice;
      this.inLobby = false;
      this.#leftBehind = null;
    } else if (event.type === "search") {
      this.search = event.looking ? event : null;
    } else if (event.type === "chat_renamed") {
      this.chat = this.chat.map((line) =>
        line.name === event.old && !line.announcement ? { ...line, name: event.new } : line,
      );
    } else if (event.type === "start") {
      const started = new ClientMatch(event, this.clock, this.send);
      if (!event.in_room) this.corner = null;
      // Asking for a solo game leaves the room, with no lobby between.
      if (event.bot_level || (started.isSolo && !event.in_room)) this.#forgetRoom();
      this.practice = null;
      this.clock.reset();
      this.match = started;
      this.inLobby = false;
      this.#leftBehind = this.notice = null;
    } else if (match) {
      if (event.type === "snapshot") match.onSnapshot(event);
      else if (event.type === "renamed") match.onRenamed(event);
      else if (event.type === "seated") match.onSeated(event);
      else if (event.type === "boss") match.boss = event.boss;
      else if (event.type === "rated" && event.match === match.id) match.rated = event;
      else if (event.type === "climbs" && event.match === match.id) match.climbs = event;
      else if (event.type === "stars" && event.match === match.id) match.stars = event;
      else if (event.type === "corner" && match.start.in_room) this.corner = event;
      else if (event.type === "clock") match.onClock(event);
      else if (event.type === "eligibility") match.eligibility = event;
      else if (event.type === "saved" && event.match === match.id) match.saved = event;
      else if (event.type === "end" && event.match === match.id) {
        checkEnd(event, match.setup.seats);
        match.end = event;
      }
    }
  }

  /** Not in a set, whose next round starts by itself and must not be covered up. */
  #wasPlaying() {
    const room = this.#leftBehind;
    if (!room || !("members" in room) || !room.playing) return false;
    if (room.tournament || room.first_to > 1) return false;
    return room.members.some((it) => it.name === this.name && !it.watching);
  }

  /** @param {import("../generated/events.js").Welcome} welcome */
  #onWelcome(welcome) {
    this.name = welcome.name;
    this.welcome = welcome;
    this.muted = [];
    this.tournament = null;
    this.interrupted = null;
    const isStopped = this.match?.end?.result.standings.some((it) => it.outcome === "stopped");
    const unfinished = isStopped === false ? null : this.match;
    this.#leftBehind = this.room ?? this.search ?? unfinished ?? this.#leftBehind;
    this.search = null;
    this.#forgetRoom(); // After a reconnection the server says again whatever still holds.
    if (this.#leaving) this.#leave();
  }

  /** @param {import("../generated/events.js").LobbyState} lobby */
  #onLobby(lobby) {
    this.lobby = lobby;
    this.inLobby = true;
    this.#leaving = false;
    this.#forgetRoom(); // Only those in no room are sent the lobby.
    if (this.#leftBehind) this.notice = describeLoss(this.#leftBehind, this.welcome?.seat_lost);
    this.#leftBehind = null;
  }

  /** @param {import("../generated/events.js").Refusal} error */
  #onRefusal(error) {
    if (error.seq !== null) this.match?.onRefusal(error.seq, error.code);
    if (this.match && error.code === "not_recorded") this.match.recorded = false;
    if (error.code === "too_fast" && this.#leaving) this.#leave();
    else if (error.code !== "too_early") this.refusal = error;
  }
}

/**
 * A room that is named after a player changes its name with theirs.
 * @type {(one: RoomState | null, other: RoomState | null) => boolean}
 */
export function isSameRoom(one, other) {
  return one?.name === other?.name || (Boolean(one?.id) && one?.id === other?.id);
}

/**
 * For a solo game that the server ended as it stopped, whose results nobody had time to see.
 * @param {ClientMatch | null} match
 */
function describeStop(match) {
  if (!match?.end || !match.isSolo) return null;
  const [{ outcome, score }] = match.end.result.standings;
  if (outcome !== "stopped") return null;
  const counts = match.end.ranked || (match.start.daily && match.eligibility?.ranked);
  return (counts ? GAME_STOPPED_RANKED : GAME_STOPPED_UNRANKED)({ score });
}

/**
 * @param {RoomState | Search | ClientMatch} place
 * @param {string | null | undefined} why The welcome's `seat_lost`.
 */
function describeLoss(place, why) {
  if (place instanceof ClientMatch) {
    const stop = describeStop(place);
    if (stop) return stop;
    if (why === "restarted" && !place.isSolo) return DUEL_LOST_TO_RESTART;
    if (why === "restarted") return GAME_LOST_TO_RESTART;
    if (why === "expired") return GAME_LOST_TO_TIMEOUT;
    return GAME_LOST;
  }
  if (place.type === "search") return why === "restarted" ? SEARCH_LOST_TO_RESTART : SEARCH_LOST;
  const room = place.name;
  if (why === "expired") return ROOM_LOST_TO_TIMEOUT({ room });
  if (why !== "restarted") return ROOM_LOST({ room });
  if (place.first_to > 1 && !place.champions.length && (place.playing || place.next_round)) {
    return SET_LOST_TO_RESTART({ room });
  }
  if (place.playing) return MATCH_LOST_TO_RESTART({ room });
  return ROOM_LOST_TO_RESTART({ room });
}
