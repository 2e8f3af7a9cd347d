/** All that the page shows of a climb or a boss. It is fetched when a room plays one. */

export { resultsScreen } from "./results.js";
export { roomCard } from "./room-card.js";
export { stage } from "./stage.js";
