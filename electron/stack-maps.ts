import { LRUCache } from 'lru-cache';
import { pageOf } from '../services/apps/sources/sources.ts';
import type { PageAddress } from '../services/apps/sources/types.ts';
import type { Host } from '../services/host/host.ts';

const MAX_STACKS = 2000;
const MAX_CHARACTERS = 8_000_000;
/** In a flood of different errors, the rest are mapped when somebody looks at them. */
const MAX_AT_ONCE = 10;

export interface Logged {
  sessionId: string;
  stack?: string;
  callStack?: string;
}

export interface Mapped {
  stack: string;
  /** The innermost line of the app's own code. */
  place?: string;
}

const keyOf = ({ sessionId, stack, callStack }: Logged): string => `${sessionId} ${stack ?? callStack}`;

/** Maps stacks to the original files as they are logged, since an edit or a reload later changes the map. */
export class StackMaps {
  readonly #host: Host;
  readonly #pages = new LRUCache<string, PageAddress>({ max: MAX_STACKS });
  readonly #running = new Map<string, Promise<Mapped>>();
  readonly #mapped = new LRUCache<string, Mapped>({
    max: MAX_STACKS,
    maxSize: MAX_CHARACTERS,
    sizeCalculation: ({ stack }, key) => stack.length + key.length,
  });

  constructor(host: Host) {
    this.#host = host;
    host.bridge.sessions.on('disconnected', (session) => this.#pages.set(session.id, pageOf(session)));
    host.bridge.console.on('line', (line) => {
      if (line.type === 'error' && this.#running.size < MAX_AT_ONCE) void this.map(line);
    });
  }

  peek(line: Logged): Mapped | undefined {
    return (line.stack ?? line.callStack) ? this.#mapped.get(keyOf(line)) : undefined;
  }

  /** Undefined for a line with no stack, or from an earlier run of the host. */
  async map(line: Logged): Promise<Mapped | undefined> {
    const { bridge, sources } = this.#host;
    const generated = line.stack ?? line.callStack;
    if (!generated) return undefined;
    const key = keyOf(line);
    const known = this.#mapped.get(key) ?? this.#running.get(key);
    const session = bridge.sessions.find(line.sessionId);
    const page = session ? pageOf(session) : this.#pages.get(line.sessionId);
    if (known || !page) return known;

    const mapping = sources.mapStack(page, generated).then(({ stack, origin }) => {
      const mapped = { stack, place: origin && `${origin.file}:${origin.line}` };
      this.#mapped.set(key, mapped);
      this.#running.delete(key);
      return mapped;
    });
    this.#running.set(key, mapping);
    return mapping;
  }
}
