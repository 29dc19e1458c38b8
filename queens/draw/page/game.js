// The player's position, and what each control does to it.

const view = new BoardView(tap);
const earlier = [];
let position = sharedPosition();
let search = null;

const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function sharedPosition() {
  return fromFragment(location.hash, SIZES) ?? { size: DATA.size, queens: [] };
}

// A screen reader would repeat text that is set again.
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function say(text, tone = "") {
  setText("message", text);
  byId("message").className = tone;
}

// Unlike `disabled`, this lets a button keep the focus.
const enable = (id, enabled) => byId(id).setAttribute("aria-disabled", !enabled);

function render(news = "") {
  const { size, queens } = position;
  const possible = completions(position);
  const solved = queens.length === size && possible.length > 0;
  const conflicts = queens.filter((queen) => isAttacked(queen, queens)).length;
  view.show(size, queens, solved);
  if (solved) {
    const { fundamental, symmetry } = possible[0];
    const among = DATA.classes[size].length.toLocaleString("en");
    say(`Solved! This is fundamental solution ${fundamental} of ${among} (${symmetry}).`, "good");
  } else if (conflicts) {
    say(`${news}${conflicts} queens are under attack.`, "bad");
  } else {
    say(`${news}${queens.length} of ${counted(size, "queen")} placed.`);
  }
  setText("possible", solved ? "" : `${counted(possible.length, "solution")} still possible`);
  setText("goal", `Place ${counted(size, "queen")} so that no two share a row, a column or a diagonal.`);
  byId("size").value = size;
  enable("undo", earlier.length > 0);
  enable("clear", queens.length > 0);
  for (const id of ["hint", "solve"]) enable(id, !solved);
  showSearchControls();
}

function moveTo(next, news) {
  search?.pause();
  search = null;
  position = next;
  render(news);
  history.replaceState(null, "", toFragment(position));
}

function play(queens, news, size = position.size) {
  earlier.push(position);
  moveTo({ size, queens }, news);
}

function tap(square) {
  if (search) return;
  const others = position.queens.filter((queen) => !sameSquare(queen, square));
  const name = squareName(square, position.size);
  if (others.length < position.queens.length) play(others, `Removed ${name}. `);
  else play([...others, square], `Queen on ${name}. `);
}

// Undefined if there is none, and then the player is told why.
function anyCompletion() {
  const possible = completions(position);
  if (solutionsOf(position.size).length === 0) {
    say(`The ${position.size} × ${position.size} board has no solution.`, "bad");
  } else if (possible.length === 0) {
    say("These queens cannot be completed. Undo, or remove one.", "bad");
  }
  return possible[Math.floor(Math.random() * possible.length)];
}

function showSearchControls() {
  byId("search").hidden = byId("stop").hidden = !search;
  byId("playing").hidden = Boolean(search); // so that a phone shows the board with these controls
  byId("board").setAttribute("aria-readonly", Boolean(search));
  setText("watch", !search || search.finished ? "Watch the search" : search.running ? "Pause" : "Resume");
}

function renderSearch() {
  const { size, queens, placed, found, finished, running } = search;
  view.show(size, queens, queens.length === size);
  setText("placed", placed.toLocaleString("en"));
  setText("found", found.toLocaleString("en"));
  setText("possible", "");
  const totals = `${counted(placed, "queen")} placed, ${counted(found, "solution")} found.`;
  say(finished ? `The search is over: ${totals}` : running ? "Searching…" : `Paused: ${totals}`);
  enable("step", !finished);
  showSearchControls();
}

const speed = () => STEPS_PER_SECOND[byId("speed").value];
const describeSpeed = () => byId("speed").setAttribute("aria-valuetext", `${counted(speed(), "step")} a second`);

const actions = {
  hint() {
    const solution = anyCompletion();
    if (!solution) return;
    const taken = position.queens.map(([row]) => row);
    const queen = queensOf(solution).find(([row]) => !taken.includes(row));
    play([...position.queens, queen], `Hint: ${squareName(queen, position.size)}. `);
  },
  solve() {
    const solution = anyCompletion();
    if (solution) play(queensOf(solution));
  },
  undo: () => moveTo(earlier.pop()),
  clear: () => play([]),
  watch() {
    if (!search || search.finished) search = new Search(position.size, speed, renderSearch);
    if (search.running) search.pause();
    else search.play();
    renderSearch();
  },
  step() {
    search.pause();
    search.advance(1);
  },
  stop() {
    moveTo(position);
    byId("watch").focus();
  },
};

for (const [id, action] of Object.entries(actions)) {
  byId(id).onclick = () => {
    if (byId(id).getAttribute("aria-disabled") !== "true") action();
  };
}
byId("size").append(...SIZES.map((size) => element("option", { value: size }, `${size} × ${size}`)));
byId("size").onchange = () => play([], "", Number(byId("size").value));
byId("speed").max = STEPS_PER_SECOND.length - 1;
byId("speed").oninput = describeSpeed;
window.onhashchange = () => {
  const { size, queens } = sharedPosition();
  play(queens, "", size);
};
describeSpeed();
render();
