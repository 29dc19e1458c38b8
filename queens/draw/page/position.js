// A position is { size, queens }. Each queen is [row, column], with row 0 on top.

const LETTERS = "abcdefghijklmnopqrstuvwxyz";

const sameSquare = (a, b) => a[0] === b[0] && a[1] === b[1];

function attacks(a, b) {
  const rows = Math.abs(a[0] - b[0]);
  const columns = Math.abs(a[1] - b[1]);
  return !sameSquare(a, b) && (rows === 0 || columns === 0 || rows === columns);
}

const isAttacked = (square, queens) => queens.some((queen) => attacks(queen, square));

const squareName = ([row, column], size) => LETTERS[column] + (size - row);

function toFragment({ size, queens }) {
  return `#${size}:${queens.map((queen) => squareName(queen, size)).join(",")}`;
}

// Null unless the whole fragment is well formed, as in #8:b4,d5.
function fromFragment(fragment, sizes) {
  const match = /^#(\d\d?)(?::([a-z]\d\d?(?:,[a-z]\d\d?)*)?)?$/.exec(fragment);
  const size = Number(match?.[1]);
  if (!sizes.includes(size)) return null;
  const names = match[2]?.split(",") ?? [];
  const queens = names.map((name) => [size - Number(name.slice(1)), LETTERS.indexOf(name[0])]);
  const onBoard = queens.flat().every((line) => line >= 0 && line < size);
  const repeats = new Set(queens.map(String)).size < queens.length;
  return onBoard && !repeats ? { size, queens } : null;
}
