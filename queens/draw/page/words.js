// What the page says. A report is { message, detail, tone }.

const numeral = (number) => number.toLocaleString("en");

const counted = (number, noun) => `${numeral(number)} ${noun}${number === 1 ? "" : "s"}`;

const boardName = (size) => `${size} × ${size}`;

function squareNames(queens, size) {
  const names = queens.map((queen) => squareName(queen, size)).sort();
  return new Intl.ListFormat("en-GB").format(names);
}

const MOST_NAMED = 4; // queens; more would not fit on a phone

const whichQueens = (queens, size) =>
  queens.length > MOST_NAMED ? counted(queens.length, "queen") : squareNames(queens, size);

// By the number of a solution's different images.
const SYMMETRY_MEANINGS = {
  8: "No symmetry: each turn and mirror of the board changes this solution, so it has 8 images.",
  4: "Half turn: this solution stays the same when the board is turned by 180°, so it has only 4 images.",
  2: "Quarter turn: this solution stays the same when the board is turned by 90°, so it has only 2 images.",
  1: "Every symmetry: no turn or mirror of the board changes this solution, so it is its only image.",
};

const goalOf = (size) =>
  `Place ${counted(size, "queen")} so that no two share a row, a column or a diagonal.`;

const fundamentalMeaning = (size) =>
  "A solution that is turned or mirrored is still a solution, called an image. All the images of one " +
  `count as a single fundamental solution. This board has ${counted(solutionsOf(size).length, "solution")} ` +
  `in all, and ${counted(DATA.classes[size].length, "fundamental solution")}.`;

function solvedReport(size, { fundamental, images }) {
  const among = `${numeral(fundamental)} of ${numeral(DATA.classes[size].length)}`;
  return {
    message: `Solved! This is fundamental solution ${among} (${DATA.symmetries[images]}).`,
    detail: `Turned or mirrored, it counts as the same one. See its ${counted(images, "image")} below.`,
    tone: "good",
  };
}

// `possible` are the position's completions, and `marked` the queens that a hint says to lift.
function positionReport({ size, queens }, possible, marked) {
  const conflicts = queens.filter((queen) => isAttacked(queen, queens)).length;
  const left = `${counted(possible.length, "solution")} still possible`;
  if (solutionsOf(size).length === 0) {
    const message = `The ${boardName(size)} board has no solution.`;
    return { message, detail: "Try it and see, or choose another size.", tone: "bad" };
  }
  if (marked.length > 0) {
    const message = `Dead end. Lift ${whichQueens(marked, size)}, marked in yellow.`;
    return { message, detail: "That is the least that makes a solution possible again.", tone: "bad" };
  }
  if (possible.length === 0) {
    const message = conflicts ? `Dead end: the ${conflicts} red queens are under attack.` : "Dead end.";
    return { message, detail: `${left}. Hint shows which queens to lift.`, tone: "bad" };
  }
  if (queens.length === size) return solvedReport(size, possible[0]);
  if (queens.length === 0) return { message: "Tap a square to place a queen.", detail: `${left}.` };
  const advice = queens.length === 1 ? " Blue squares are under attack. Tap a queen to lift her." : "";
  return { message: `${queens.length} of ${counted(size, "queen")} placed.`, detail: `${left}.${advice}` };
}

// The same, after an address that could not be read.
function addressReport(error, { queens }, { message }) {
  const detail = queens.length > 0 ? `Your game is kept. ${message}` : message;
  return { message: `Cannot read the address: ${error.message}.`, detail, tone: "bad" };
}

function searchReport({ size, found, atSolution, finished, running }) {
  const detail = "Tap the board to go back to your queens.";
  if (finished) {
    const message = `The search is over. It found ${counted(found, "solution")}.`;
    return { message, detail: "This is your board. Tap it to play on." };
  }
  if (running) return { message: "Searching…", detail };
  if (!atSolution) return { message: "Paused.", detail };
  return { message: `Found solution ${numeral(found)} of ${numeral(solutionsOf(size).length)}!`, detail, tone: "good" };
}

const speedName = ({ steps, stops }) => (stops ? `${counted(steps, "step")} a second` : "Top speed, no stops");
