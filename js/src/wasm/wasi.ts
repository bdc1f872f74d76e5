// The few WASI calls that Go's runtime makes once it has started, with no files behind them.
// node:wasi would print an ExperimentalWarning into users' logs.

const SUCCESS = 0;
const BAD_DESCRIPTOR = 8;

export function wasiImports(
  module: WebAssembly.Module,
  memory: () => ArrayBuffer,
  write: (text: string) => void,
): WebAssembly.ModuleImports {
  const view = (): DataView => new DataView(memory());

  return {
    ...Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, () => BAD_DESCRIPTOR])),
    sched_yield: () => SUCCESS,
    poll_oneoff(_in: number, _out: number, _count: number, eventCount: number): number {
      view().setUint32(eventCount >>> 0, 0, true);
      return SUCCESS;
    },
    clock_time_get(_clock: number, _precision: bigint, result: number): number {
      view().setBigUint64(result >>> 0, process.hrtime.bigint(), true);
      return SUCCESS;
    },
    fd_write(_descriptor: number, vectors: number, count: number, result: number): number {
      let written = 0;
      for (let at = vectors >>> 0; count-- > 0; at += 8) {
        const bytes = Buffer.from(memory(), view().getUint32(at, true), view().getUint32(at + 4, true));
        write(bytes.toString());
        written += bytes.length;
      }
      view().setUint32(result >>> 0, written, true);
      return SUCCESS;
    },
    proc_exit(code: number): never {
      throw new Error(`exit code ${code}`);
    },
  };
}
