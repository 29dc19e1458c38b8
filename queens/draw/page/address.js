// A position in the address's fragment, as in #8:b4,d5.

const LONGEST_QUOTE = 10;

class AddressError extends Error {}

const quoted = (text) => `“${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}”`;

function toFragment({ size, queens }) {
  return `#${size}:${queens.map((queen) => squareName(queen, size)).join(",")}`;
}

// A position, without `queens` if the fragment gives only a size. Throws an AddressError.
// Links come back from mail and chat with escapes, capitals, spaces and a sentence's full stop.
function fromFragment(fragment) {
  const text = unescaped(fragment.slice(1)).replace(/[\s.,;!?)\]>"']+$/, "");
  if (!text) return { size: DATA.size };
  const [, number, names] = /^([^:]*)(?::(.*))?$/s.exec(text);
  const size = SIZES.find((known) => String(known) === number.trim());
  if (!size) throw new AddressError(`${quoted(number)} is not a size from ${SIZES[0]} to ${SIZES.at(-1)}`);
  if (names === undefined) return { size };
  const queens = [];
  for (const name of names.split(/[\s,;+]+/).filter(Boolean)) {
    const queen = squareNamed(name, size);
    if (isAmong(queen, queens)) throw new AddressError(`${quoted(name)} comes twice`);
    queens.push(queen);
  }
  return { size, queens };
}

function unescaped(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text; // a stray %, which the error will then quote
  }
}

function squareNamed(name, size) {
  if (!/^[a-z]\d+$/i.test(name)) throw new AddressError(`${quoted(name)} is not a square`);
  const square = [size - Number(name.slice(1)), LETTERS.indexOf(name[0].toLowerCase())];
  if (square.every((line) => line >= 0 && line < size)) return square;
  throw new AddressError(`${quoted(name)} is off the ${boardName(size)} board`);
}
