// Backtracking, one visible step at a time.

const STEPS_PER_SECOND = [1, 4, 15, 60, 400, 3000, 25000, 200000];
const LONGEST_FRAME = 50; // milliseconds; a tab that was hidden does not catch up

class Search {
  queens = [];
  placed = 0;
  found = 0;
  finished = false;
  running = false;
  #steps;
  #frame;

  constructor(size, speed, onChange) {
    Object.assign(this, { size, speed, onChange });
    this.#steps = this.#fill(0);
  }

  *#fill(row) {
    for (let column = 0; column < this.size; column++) {
      if (isAttacked([row, column], this.queens)) continue;
      this.queens.push([row, column]);
      this.placed++;
      if (row + 1 === this.size) this.found++;
      yield;
      if (row + 1 < this.size) yield* this.#fill(row + 1);
      this.queens.pop();
      yield;
    }
  }

  advance(steps) {
    for (let i = 0; i < steps && !this.finished; i++) this.finished = this.#steps.next().done;
    if (this.finished) this.pause();
    this.onChange();
  }

  play() {
    let due = 1;
    let before;
    const frame = (now) => {
      due += (Math.min(now - (before ?? now), LONGEST_FRAME) * this.speed()) / 1000;
      before = now;
      this.#frame = requestAnimationFrame(frame);
      if (due >= 1) this.advance(Math.floor(due));
      due %= 1;
    };
    this.running = true;
    this.#frame = requestAnimationFrame(frame);
  }

  pause() {
    this.running = false;
    cancelAnimationFrame(this.#frame);
  }
}
