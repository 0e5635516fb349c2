import type { PageAreas } from '../../../../client/storage/index.ts';
import type { Entry, PageArea, Put } from '../../../../client/storage/types.ts';
import { type Failure, ToolError } from '../../../base/tool-error.ts';
import type { Args } from '../../../core/catalog/operations.ts';
import { pageScript } from '../page/page-scripts.ts';
import type { Page } from '../page/page.ts';

export type StorageArgs = Args<'browser', 'manage_storage'>;
export type AreaName = NonNullable<StorageArgs['area']>;

/** One kind of storage of one origin, as a change and its undo need it. */
export interface Area {
  /** Such as `local storage`. */
  title: string;
  /** The entries that the arguments mean. */
  find(args: StorageArgs): Promise<Entry[]>;
  /** The entries in those of the slots that are filled. */
  at(slots: string[]): Promise<Entry[]>;
  /** The entry that a write would make. */
  draft(args: StorageArgs): Promise<Entry>;
  put(puts: Put[]): Promise<void>;
}

const TITLES = { local: 'local storage', session: 'session storage', indexedDB: 'IndexedDB' };
const WORLD = 'sightline-storage';

/** Local storage, session storage or IndexedDB, which only a script in the page can reach in full. */
export class AreaInPage implements Area {
  readonly #page: Page;
  readonly #origin: string;
  readonly #name: PageArea;
  readonly title: string;

  constructor(page: Page, origin: string, name: PageArea) {
    this.#page = page;
    this.#origin = origin;
    this.#name = name;
    this.title = TITLES[name];
  }

  find({ key, database, store }: StorageArgs): Promise<Entry[]> {
    return this.call('find', { key, database, store });
  }

  at(slots: string[]): Promise<Entry[]> {
    return this.call('at', slots);
  }

  draft({ key, database, store, value }: StorageArgs): Promise<Entry> {
    return this.call('draft', { key, database, store }, value);
  }

  put(puts: Put[]): Promise<void> {
    return this.call('put', puts);
  }

  /** IndexedDB has the methods of the other two areas, and more. */
  async call<Method extends keyof PageAreas['indexedDB']>(
    method: Method,
    ...args: Parameters<PageAreas['indexedDB'][Method]>
  ): Promise<Awaited<ReturnType<PageAreas['indexedDB'][Method]>>> {
    const frame = this.#page.frames.requireMain();
    const { cdp } = frame;
    const given = [this.#origin, this.#name, method, JSON.stringify(args)];
    const running = cdp
      .send('Page.createIsolatedWorld', { frameId: frame.id, worldName: WORLD })
      .then(({ executionContextId }) =>
        cdp.send('Runtime.callFunctionOn', {
          functionDeclaration: `function (...given) { ${pageScript('storage')}\nreturn sightlineClient.call(...given); }`,
          arguments: given.map((value) => ({ value })),
          executionContextId,
          awaitPromise: true,
          returnByValue: true,
        }),
      );
    const { value, failure } = JSON.parse(String((await frame.unwrap(running)).value)) as {
      value: Awaited<ReturnType<PageAreas['indexedDB'][Method]>>;
      failure?: Failure;
    };
    if (failure) throw ToolError.fromJSON(failure);
    return value;
  }
}
