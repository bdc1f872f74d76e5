/** Runs tasks in order. A task runs at once unless an earlier one is still waiting for something. */
export class Queue {
  readonly #onFault: (error: unknown) => void;
  #tail: Promise<void> | undefined;

  constructor(onFault: (error: unknown) => void) {
    this.#onFault = onFault;
  }

  add(task: () => unknown): void {
    try {
      const pending = this.#tail ? this.#tail.then(task) : task();
      if (!(pending instanceof Promise)) return;
      const tail = pending.catch(this.#onFault).then(() => {
        if (this.#tail === tail) this.#tail = undefined;
      });
      this.#tail = tail;
    } catch (error) {
      this.#onFault(error);
    }
  }

  async drain(): Promise<void> {
    await this.#tail;
  }
}
