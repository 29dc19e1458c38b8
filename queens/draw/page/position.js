// A position is { size, queens }. Each queen is [row, column], with row 0 on top.

const LETTERS = "abcdefghijklmnopqrstuvwxyz";

const sameSquare = (a, b) => a[0] === b[0] && a[1] === b[1];

function attacks(a, b) {
  const rows = Math.abs(a[0] - b[0]);
  const columns = Math.abs(a[1] - b[1]);
  return !sameSquare(a, b) && (rows === 0 || columns === 0 || rows === columns);
}

const isAmong = (square, queens) => queens.some((queen) => sameSquare(queen, square));

const sameQueens = (a, b) => a.length === b.length && a.every((queen) => isAmong(queen, b));

const isAttacked = (square, queens) => queens.some((queen) => attacks(queen, square));

const squareName = ([row, column], size) => LETTERS[column] + (size - row);

const isDark = ([row, column], size) => (row + column + size) % 2 === 1;

const linesOf = (size) => [...Array(size).keys()];

// The different positions that turning and mirroring the board give, each with how it was made.
function imagesOf({ size, queens }) {
  const last = size - 1;
  const moves = {
    "Yours": (row, column) => [row, column],
    "Quarter turn right": (row, column) => [column, last - row],
    "Half turn": (row, column) => [last - row, last - column],
    "Quarter turn left": (row, column) => [last - column, row],
    "Mirrored left to right": (row, column) => [row, last - column],
    "Mirrored top to bottom": (row, column) => [last - row, column],
    "Mirrored in diagonal ╲": (row, column) => [column, row],
    "Mirrored in diagonal ╱": (row, column) => [last - column, last - row],
  };
  const all = Object.entries(moves).map(([name, move]) =>
    ({ name, size, queens: queens.map((queen) => move(...queen)) }));
  return all.filter((image) => image === all.find((other) => sameQueens(other.queens, image.queens)));
}
