// Backtracking, one visible step at a time.

// Steps a second, and whether the search stops at each solution.
const SPEEDS = [...[1, 4, 15, 60, 400].map((steps) => ({ steps, stops: true })), { steps: 200000, stops: false }];
const LONGEST_FRAME = 100; // milliseconds; a tab that was hidden does not catch up

class Search {
  queens = [];
  tried = 0;
  found = 0;
  finished = false;
  running = false;
  #steps;
  #frame;

  constructor(size, speed, onChange) {
    Object.assign(this, { size, speed, onChange });
    this.#steps = this.#fill(0);
  }

  get atSolution() {
    return this.queens.length === this.size;
  }

  play() {
    let due = 1;
    let before;
    const frame = (now) => {
      const { steps, stops } = this.speed();
      due += (Math.min(now - (before ?? now), LONGEST_FRAME) * steps) / 1000;
      before = now;
      this.#frame = requestAnimationFrame(frame);
      if (due >= 1) this.#advance(Math.floor(due), stops);
      due %= 1;
    };
    this.running = true;
    this.#frame = requestAnimationFrame(frame);
  }

  pause() {
    this.running = false;
    cancelAnimationFrame(this.#frame);
  }

  // Pauses after this many steps, or at the next solution if that comes first.
  skip(steps) {
    this.pause();
    this.#advance(steps, true);
  }

  #advance(steps, stops) {
    for (let i = 0; i < steps; i++) {
      this.finished = this.#steps.next().done;
      if (this.finished || (stops && this.atSolution)) {
        this.pause();
        break;
      }
    }
    this.onChange();
  }

  *#fill(row) {
    for (let column = 0; column < this.size; column++) {
      if (isAttacked([row, column], this.queens)) continue;
      this.queens.push([row, column]);
      this.tried++;
      if (this.atSolution) this.found++;
      yield;
      if (!this.atSolution) yield* this.#fill(row + 1);
      this.queens.pop();
      yield;
    }
  }
}
