/** Persian, the Indic scripts and emoji need the two joiners, although they print nothing. */
const UNPRINTABLE = /(?! |\u200c|\u200d)[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Z}]/gu;

/**
 * Text from the server, without the controls that could break a line or turn it round.
 * @param {string} text
 */
export function printable(text) {
  return text.replace(UNPRINTABLE, "\ufffd");
}
