// Shows the player's game or the search, and says what each control does.

const view = new BoardView(tap);
const games = new Games(history.state); // which outlasts a reload
let search = null;

// A screen reader would repeat text that is set again.
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

// Unlike `disabled`, this lets a button keep the focus.
const enable = (id, enabled) => byId(id).setAttribute("aria-disabled", !enabled);

function say({ message, detail, tone = "" }) {
  setText("message", message);
  setText("detail", detail);
  byId("message").className = tone;
}

function showMode() {
  document.querySelector("main").classList.toggle("watching", Boolean(search));
  const going = search && !search.finished;
  setText("watch", !going ? "Watch the search" : search.running ? "Pause" : "Resume");
}

// Ends any search, shows the game, and keeps it in the address. `news` tells of the last move.
function showGame(news = "", addressError = null) {
  search?.pause();
  search = null;
  const { size, queens, marked } = games;
  const possible = completions(games);
  const solvable = solutionsOf(size).length > 0;
  const solved = queens.length === size && possible.length > 0;
  const report = positionReport(games, possible, marked);
  view.show(games, solved ? "solved" : solvable && possible.length === 0 ? "dead-end" : "");
  if (addressError) say(addressReport(addressError, games, report));
  else say(news && !solved ? { ...report, message: `${news} ${report.message}` } : report);
  byId("family").hidden = !solved;
  if (solved) showFamily();
  byId("size").value = size;
  setText("goal", goalOf(size));
  setText("hint", marked.length > 0 ? `Lift ${counted(marked.length, "queen")}` : "Hint");
  byId("hint").classList.toggle("lift", marked.length > 0);
  enable("undo", games.canUndo);
  enable("clear", queens.length > 0);
  for (const id of ["hint", "solve"]) enable(id, solvable && !solved);
  showMode();
  history.replaceState(games.state, "", toFragment(games));
}

function showFamily() {
  const images = imagesOf(games);
  byId("images").replaceChildren(...images.map(thumbnail));
  setText("fundamental", fundamentalMeaning(games.size));
  setText("symmetry", SYMMETRY_MEANINGS[images.length]);
}

function showSearch() {
  const { finished, atSolution, running } = search;
  view.show(finished ? games : search, atSolution && !running ? "solved" : "");
  say(searchReport(search));
  setText("tried", numeral(search.tried));
  setText("found", numeral(search.found));
  for (const id of ["step", "next"]) enable(id, !finished);
  showMode();
}

function leaveSearch() {
  const losesFocus = document.activeElement.closest(".searching");
  showGame();
  if (losesFocus) byId("watch").focus();
}

function tap(square) {
  if (search) leaveSearch();
  else showGame(games.toggle(square));
}

function followAddress() {
  try {
    games.open(fromFragment(location.hash));
    showGame();
  } catch (error) {
    if (!(error instanceof AddressError)) throw error;
    showGame("", error);
  }
}

const speed = () => SPEEDS[byId("speed").value];

function showSpeed() {
  setText("speed-text", speedName(speed()));
  byId("speed").setAttribute("aria-valuetext", speedName(speed()));
}

const actions = {
  hint: () => showGame(games.marked.length > 0 ? games.lift(games.marked) : games.hint()),
  solve: () => showGame(games.solve()),
  undo: () => showGame(games.undo()),
  clear: () => showGame(games.play([])),
  watch() {
    if (!search || search.finished) {
      search = new Search(games.size, speed, showSearch);
      byId("frame").scrollIntoView({ block: "nearest" });
    }
    if (search.running) search.pause();
    else search.play();
    showSearch();
  },
  step: () => search.skip(1),
  next: () => search.skip(Infinity),
  back: leaveSearch,
};

for (const [id, action] of Object.entries(actions)) {
  byId(id).onclick = () => {
    if (byId(id).getAttribute("aria-disabled") !== "true") action();
  };
}
byId("size").append(...SIZES.map((size) => element("option", { value: size }, boardName(size))));
byId("size").onchange = () => showGame(games.open({ size: Number(byId("size").value) }));
byId("speed").max = SPEEDS.length - 1;
byId("speed").oninput = showSpeed;
window.onkeydown = (event) => {
  if (search && event.key === "Escape") leaveSearch();
};
window.onhashchange = followAddress;
showSpeed();
followAddress();
