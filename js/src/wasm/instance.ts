// The only file that touches the module's memory. docs/abi.md is the contract.
import { wasiImports } from './wasi.js';

const ABI_VERSION = 1;
const KEPT_STDERR_CHARACTERS = 2000;

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  stepglass_abi?(): number;
  stepglass_request(size: number): number;
  stepglass_call(): number;
}

export class Instance {
  readonly #exports: Exports;
  #stderr = '';

  constructor(module: WebAssembly.Module) {
    const write = (text: string): void => {
      if (this.#stderr.length < KEPT_STDERR_CHARACTERS) this.#stderr += text;
    };
    const imports = { wasi_snapshot_preview1: wasiImports(module, () => this.#exports.memory.buffer, write) };
    this.#exports = new WebAssembly.Instance(module, imports).exports as unknown as Exports;
    this.#exports._initialize();
    const version = this.#exports.stepglass_abi?.();
    if (version !== ABI_VERSION) {
      throw new Error(`core.wasm speaks ABI ${version}, this loader ABI ${ABI_VERSION}; reinstall stepglass`);
    }
  }

  get memoryBytes(): number {
    return this.#exports.memory.buffer.byteLength;
  }

  /** Why the runtime died, such as for want of memory. It writes at no other time. */
  get lastWords(): string {
    return this.#stderr.split('\n', 1)[0] as string;
  }

  /** Sends one frame and copies out the parts of the answer. */
  exchange(parts: readonly Uint8Array[]): Buffer[] {
    const size = parts.reduce((sum, part) => sum + 4 + part.length, 4);
    // Any call can grow the memory, which detaches earlier views of it.
    const request = this.#viewAt(this.#exports.stepglass_request(size));
    request.writeUInt32LE(parts.length);
    let at = 4 + 4 * parts.length;
    parts.forEach((part, i) => {
      request.writeUInt32LE(part.length, 4 + 4 * i);
      request.set(part, at);
      at += part.length;
    });

    const response = this.#viewAt(this.#exports.stepglass_call());
    const count = response.readUInt32LE();
    let end = 4 + 4 * count;
    return Array.from({ length: count }, (_, i) => {
      const start = end;
      end += response.readUInt32LE(4 + 4 * i);
      return Buffer.from(response.subarray(start, end));
    });
  }

  #viewAt(address: number): Buffer {
    return Buffer.from(this.#exports.memory.buffer, address >>> 0);
  }
}
