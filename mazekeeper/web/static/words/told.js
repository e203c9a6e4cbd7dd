// The program words its faults and mends in English. Another language knows each by a part of it.

/** @param {Record<string, string>} translations by such a part @param {string} unknown for all others */
export const teller =
  (translations, unknown) =>
  (/** @type {string} */ text, otherwise = unknown) => {
    const known = Object.entries(translations).filter(([part]) => text.includes(part));
    known.sort(([one], [other]) => text.indexOf(one) - text.indexOf(other));
    return known.map(([, translation]) => translation).join(" ") || otherwise;
  };
