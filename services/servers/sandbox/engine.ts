import variant from '@jitl/quickjs-wasmfile-release-sync';
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSWASMModule } from 'quickjs-emscripten-core';
import { MEMORY_MB } from './protocol.ts';

const PAGES_PER_MB = 16;
const INITIAL_MB = 16;

/**
 * QuickJS's own memory limit misses typed arrays, so the limit is set on its WebAssembly memory.
 */
export class BoundedMemory extends WebAssembly.Memory {
  exhausted = false;
  /** WebAssembly never gives memory back, so a worker whose memory grew is not kept. */
  grown = false;

  constructor() {
    super({ initial: INITIAL_MB * PAGES_PER_MB, maximum: MEMORY_MB * PAGES_PER_MB });
  }

  /**
   * After a refusal the allocator tries smaller sizes, so `exhausted` reflects only the last
   * attempt.
   */
  override grow(pages: number): number {
    this.grown = this.exhausted = true;
    const previous = super.grow(pages);
    this.exhausted = false;
    return previous;
  }
}

export interface Engine {
  quickJs: QuickJSWASMModule;
  memory: BoundedMemory;
}

export async function loadEngine(): Promise<Engine> {
  const memory = new BoundedMemory();
  return {
    memory,
    quickJs: await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory: memory })),
  };
}
