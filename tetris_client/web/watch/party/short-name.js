/** A name made to fit a narrow place. */

/**
 * The longest form that fits: "Maximilian Schneider", "Maximilian S." or "Maxi… S.". Two children
 * often share a first name, so the initial or number that tells them apart is the last thing to go.
 * @param {string} name
 * @param {(text: string) => boolean} fits
 */
export function shortName(name, fits) {
  if (fits(name)) return name;
  const [first, ...rest] = name.split(" ");
  const last = rest.at(-1) ?? "";
  const ending = last && (/^\d+$/.test(last) ? ` ${last}` : ` ${[...last][0]}.`);
  const letters = [...first];
  for (const tail of [ending, ""]) {
    if (fits(first + tail)) return first + tail;
    for (let kept = letters.length - 1; kept >= (tail ? 2 : 1); kept--) {
      const text = `${letters.slice(0, kept).join("")}…${tail}`;
      if (fits(text)) return text;
    }
  }
  return "";
}
