// Boards on the page: a grid of buttons with one tab stop, and small pictures.

const byId = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function withRole(role, ...children) {
  const made = element("div", {}, ...children);
  made.setAttribute("role", role);
  return made;
}

// A small picture of a position, with its name below.
function thumbnail({ name, size, queens }) {
  const dark = linesOf(size).flatMap((row) =>
    linesOf(size).map((column) => (isDark([row, column], size) ? `M${column} ${row}h1v1h-1z` : "")));
  const pieces = queens.map(([row, column]) => `<use href="#queen" x="${column}" y="${row}" width="1" height="1"/>`);
  const figure = element("figure", {
    innerHTML: `<svg viewBox="0 0 ${size} ${size}" role="img" aria-label="${squareNames(queens, size)}">
      <path d="${dark.join("")}"/>${pieces.join("")}</svg>`,
  });
  figure.append(element("figcaption", {}, name));
  return figure;
}

// A square's classes, and the same in words.
function lookOf(square, { queens, marked = [] }, solved) {
  const attacked = isAttacked(square, queens);
  if (!isAmong(square, queens)) return attacked ? [solved ? "" : "attacked", "attacked"] : ["", "free"];
  const [look, words] = attacked ? ["queen conflict", "queen, under attack"] : ["queen", "queen"];
  return isAmong(square, marked) ? [`${look} lift`, `${words}, to be lifted`] : [look, words];
}

class BoardView {
  #buttons = [];
  #tabStop = [0, 0];

  constructor(onTap) {
    this.onTap = onTap;
  }

  // `state` is "solved", "dead-end" or "".
  show(position, state) {
    const { size } = position;
    if (size !== this.#buttons.length) this.#build(size);
    byId("board").className = state;
    this.#buttons.forEach((buttons, row) =>
      buttons.forEach((button, column) => {
        const [look, words] = lookOf([row, column], position, state === "solved");
        const label = `${squareName([row, column], size)}, ${words}`;
        if (button.className !== look) button.className = look;
        if (button.getAttribute("aria-label") !== label) button.setAttribute("aria-label", label);
      }));
  }

  #build(size) {
    const lines = linesOf(size);
    const hadFocus = byId("board").contains(document.activeElement);
    this.#buttons = lines.map((row) => lines.map((column) => this.#button(row, column, size)));
    const rows = this.#buttons.map((buttons, row) =>
      withRole("row", ...buttons.map((button, column) => {
        const cell = withRole("gridcell", button);
        cell.classList.toggle("dark", isDark([row, column], size));
        return cell;
      })));
    byId("board").replaceChildren(...rows);
    byId("ranks").replaceChildren(...lines.map((row) => element("span", {}, size - row)));
    byId("files").replaceChildren(...lines.map((column) => element("span", {}, LETTERS[column])));
    const [row, column] = this.#tabStop.map((line) => Math.min(line, size - 1));
    this.#moveTabStop([row, column]);
    if (hadFocus) this.#buttons[row][column].focus({ preventScroll: true });
  }

  #button(row, column, size) {
    const button = element("button", { type: "button", tabIndex: -1 });
    button.innerHTML = '<svg aria-hidden="true"><use href="#queen"/></svg>';
    button.onclick = () => this.onTap([row, column]);
    button.onfocus = () => this.#moveTabStop([row, column]);
    button.onkeydown = (event) => {
      const target = {
        ArrowUp: [row - 1, column],
        ArrowDown: [row + 1, column],
        ArrowLeft: [row, column - 1],
        ArrowRight: [row, column + 1],
        Home: [row, 0],
        End: [row, size - 1],
        PageUp: [0, column],
        PageDown: [size - 1, column],
      }[event.key];
      if (!target || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.#buttons[target[0]]?.[target[1]]?.focus();
    };
    return button;
  }

  #moveTabStop([row, column]) {
    for (const button of this.#buttons.flat()) button.tabIndex = button === this.#buttons[row][column] ? 0 : -1;
    this.#tabStop = [row, column];
  }
}
