// Looks positions up among the solutions that the library put in the page.

const DATA = JSON.parse(document.getElementById("data").textContent);
const SIZES = Object.keys(DATA.classes).map(Number);
const unpacked = new Map();

// Each has its columns as letters, and the number and symmetry of its fundamental solution.
function solutionsOf(size) {
  if (!unpacked.has(size)) {
    const pattern = new RegExp(`.{${size}}`, "g");
    const unpack = (images, index) =>
      images.match(pattern).map((letters) => ({
        letters,
        fundamental: index + 1,
        symmetry: DATA.symmetries[images.length / size],
      }));
    unpacked.set(size, DATA.classes[size].flatMap(unpack));
  }
  return unpacked.get(size);
}

function completions({ size, queens }) {
  return solutionsOf(size).filter(({ letters }) =>
    queens.every(([row, column]) => letters[row] === LETTERS[column]));
}

const queensOf = ({ letters }) => [...letters].map((letter, row) => [row, LETTERS.indexOf(letter)]);
