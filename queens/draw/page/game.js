// The player's games: one for each size, with its own moves to undo.

class Games {
  size;
  marked = []; // the queens that a hint says to lift
  #pasts; // by size, the queens after each move

  // `saved` is an earlier `state`, or null.
  constructor(saved) {
    this.#pasts = saved?.pasts ?? Object.fromEntries(SIZES.map((size) => [size, [[]]]));
    this.size = saved?.size ?? DATA.size;
  }

  get state() {
    return { size: this.size, pasts: this.#pasts };
  }

  get queens() {
    return this.#pasts[this.size].at(-1);
  }

  get canUndo() {
    return this.#pasts[this.size].length > 1;
  }

  // Without `queens`, it takes up that size's game where it was left.
  open({ size, queens }) {
    this.size = size;
    this.play(queens ?? this.queens);
  }

  play(queens) {
    this.marked = [];
    if (!sameQueens(queens, this.queens)) this.#pasts[this.size].push(queens);
  }

  undo() {
    this.marked = [];
    this.#pasts[this.size].pop();
  }

  // These three return the news of what they did.

  toggle(square) {
    if (isAmong(square, this.queens)) return this.lift([square]);
    this.play([...this.queens, square]);
    return `Queen on ${squareName(square, this.size)}.`;
  }

  lift(lifted) {
    this.play(this.queens.filter((queen) => !isAmong(queen, lifted)));
    return `Lifted ${whichQueens(lifted, this.size)}.`;
  }

  hint() {
    const queen = this.#completionOrMarks()?.find((square) => !isAmong(square, this.queens));
    if (!queen) return "";
    this.play([...this.queens, queen]);
    return `Hint: ${squareName(queen, this.size)}.`;
  }

  solve() {
    const queens = this.#completionOrMarks();
    if (queens) this.play(queens);
  }

  // The queens of a random completion. At a dead end it marks the queens to lift instead.
  #completionOrMarks() {
    const possible = completions(this);
    if (possible.length > 0) return queensOf(possible[Math.floor(Math.random() * possible.length)]);
    this.marked = fewestToLift(this);
  }
}
