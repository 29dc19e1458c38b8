// The board on the page: a grid of buttons with one tab stop.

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

class BoardView {
  #buttons = [];
  #tabStop;

  constructor(onTap) {
    this.onTap = onTap;
  }

  show(size, queens, solved) {
    if (size !== this.#buttons.length) this.#build(size);
    byId("board").classList.toggle("solved", solved);
    this.#buttons.forEach((buttons, row) =>
      buttons.forEach((button, column) => {
        const square = [row, column];
        const queen = queens.some((other) => sameSquare(other, square));
        const attacked = isAttacked(square, queens);
        const [look, words] = queen
          ? attacked ? ["queen conflict", "queen, under attack"] : ["queen", "queen"]
          : attacked ? [solved ? "" : "attacked", "attacked"] : ["", "free"];
        const label = `${squareName(square, size)}, ${words}`;
        if (button.className !== look) button.className = look;
        if (button.getAttribute("aria-label") !== label) button.setAttribute("aria-label", label);
      }));
  }

  #build(size) {
    const lines = [...Array(size).keys()];
    this.#buttons = lines.map((row) => lines.map((column) => this.#button(row, column, size)));
    const rows = this.#buttons.map((buttons, row) =>
      withRole("row", ...buttons.map((button, column) => {
        const cell = withRole("gridcell", button);
        cell.classList.toggle("dark", (row + column + size) % 2 === 1);
        return cell;
      })));
    byId("board").replaceChildren(...rows);
    byId("ranks").replaceChildren(...lines.map((row) => element("span", {}, size - row)));
    byId("files").replaceChildren(...lines.map((column) => element("span", {}, LETTERS[column])));
    this.#moveTabStop(this.#buttons[0][0]);
  }

  #button(row, column, size) {
    const button = element("button", { type: "button", tabIndex: -1 });
    button.innerHTML = '<svg aria-hidden="true"><use href="#queen"/></svg>';
    button.onclick = () => this.onTap([row, column]);
    button.onfocus = () => this.#moveTabStop(button);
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

  #moveTabStop(button) {
    if (this.#tabStop) this.#tabStop.tabIndex = -1;
    button.tabIndex = 0;
    this.#tabStop = button;
  }
}
