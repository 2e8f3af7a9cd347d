/** A name made to fit a narrow place. */

/**
 * The longest form that fits: "Maximilian Schneider", "Maximilian S.", "Maximilian" or "Maxi…".
 * Where two share a first name, the initial or number that tells them apart is the last thing to go.
 * @param {readonly string[]} names
 * @param {number} seat
 * @param {(text: string) => boolean} fits
 */
export function shortName(names, seat, fits) {
  const [first, ...rest] = names[seat].split(" ");
  const last = rest.at(-1) ?? "";
  const ending = last && (/^\d+$/.test(last) ? ` ${last}` : ` ${[...last][0]}.`);
  const letters = [...first];
  const stems = letters.slice(1).map((_, cut) => `${letters.slice(0, -1 - cut).join("")}…`);
  const isShared = names.some((name, other) => other !== seat && name.split(" ")[0] === first);
  const distinct = isShared ? stems.map((stem) => stem + ending) : [];
  return [names[seat], first + ending, ...distinct, first, ...stems].find(fits) ?? "";
}
