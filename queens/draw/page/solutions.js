// Looks positions up among the solutions that the library put in the page.

const DATA = JSON.parse(document.getElementById("data").textContent);
const SIZES = Object.keys(DATA.classes).map(Number);
const unpacked = new Map();

// Each has its columns as letters, the number of its fundamental solution, and how many images it has.
function solutionsOf(size) {
  if (!unpacked.has(size)) {
    const pattern = new RegExp(`.{${size}}`, "g");
    const unpack = (images, index) =>
      images.match(pattern).map((letters) => ({
        letters,
        fundamental: index + 1,
        images: images.length / size,
      }));
    unpacked.set(size, DATA.classes[size].flatMap(unpack));
  }
  return unpacked.get(size);
}

const uses = ({ letters }, [row, column]) => letters[row] === LETTERS[column];

const queensOf = ({ letters }) => [...letters].map((letter, row) => [row, LETTERS.indexOf(letter)]);

const completions = ({ size, queens }) =>
  solutionsOf(size).filter((solution) => queens.every((queen) => uses(solution, queen)));

// The fewest queens without which the rest can be completed. The board must have a solution.
const fewestToLift = ({ size, queens }) =>
  solutionsOf(size)
    .map((solution) => queens.filter((queen) => !uses(solution, queen)))
    .reduce((fewest, others) => (others.length < fewest.length ? others : fewest));
