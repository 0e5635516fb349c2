import type { Cause, Component, Observation, Render } from '../core/adapter.ts';
import type { Client } from '../core/client.ts';
import { attempt } from '../core/errors.ts';
import { realTimeout } from '../core/scheduling.ts';
import type { Detail } from '../page/types.ts';
import { differs } from '../values/differs.ts';
import { isFunction, isObject } from '../values/kinds.ts';

interface CauseCount extends Pick<Cause, 'section' | 'key'> {
  /** Notes that the value was recreated with equal content, which memoizing would avoid. */
  remark: string;
  count: number;
}

interface Tally {
  renders: number;
  mounts: number;
  causes: CauseCount[];
  others: Record<string, number>;
}

interface Group {
  className: string;
  id?: string;
  instances: number;
  renders: number;
  mounts?: number;
  causes: Record<string, number>;
}

const MAX_COMPONENTS = 50_000;
/**
 * Renders are counted lazily. Each uncounted one keeps old props and state alive, so their number
 * is limited.
 */
const MAX_UNCOUNTED = 10_000;
const RECORDING_MS = 5 * 60_000;

/**
 * Counts renders only while an agent acts or has recently asked, so that an unwatched app is not
 * slowed down.
 */
export class RenderLog {
  readonly #client: Client;
  readonly #listeners = new Set<(render: Render) => void>();
  readonly #tallies = new Map<Component, Tally>();
  #uncounted: Render[] = [];
  #observations: Observation[] = [];
  #observed?: Detail;
  #stopRecording?: () => void;
  #lapse?: ReturnType<typeof setTimeout>;

  constructor(client: Client) {
    this.#client = client;
  }

  get isRecording(): boolean {
    return this.#stopRecording !== undefined;
  }

  listen(listener: (render: Render) => void = () => undefined, detail: Detail = 'full'): () => void {
    if (this.#observed !== 'full' && this.#observed !== detail) this.#observe(detail);
    else this.flush();
    this.#listeners.add(listener);
    this.#lapseLater();
    return () => {
      if (this.#listeners.delete(listener) && this.#listeners.size === 0) this.#stopObserving();
    };
  }

  flush(): void {
    for (const observation of this.#observations) attempt(() => observation.flush?.());
  }

  record(): void {
    this.#stopRecording ??= this.listen();
    this.#lapseLater();
  }

  reset(): void {
    this.#uncounted = [];
    this.#tallies.clear();
  }

  /** Groups the counts by component name, most renders first. */
  async groups(passes: (component: Component) => boolean): Promise<Group[]> {
    this.#countAll(true);
    const groups = new Map<string, Group>();
    for (const [component, { renders, mounts, causes, others }] of [...this.#tallies]) {
      if (!passes(component)) continue;
      await component.learnNames?.();
      const group = groups.get(component.name) ?? {
        className: component.name,
        id: component.id,
        instances: 0,
        renders: 0,
        causes: {},
      };
      groups.set(component.name, group);
      if (++group.instances > 1) delete group.id;
      group.renders += renders;
      if (mounts > 0) group.mounts = (group.mounts ?? 0) + mounts;
      const named = causes.map((cause): [string, number] => {
        const name = component.nameOf ? (component.nameOf(cause) ?? "(a library's hook)") : String(cause.key);
        return [`${cause.section}.${name}${cause.remark}`, cause.count];
      });
      for (const [name, count] of [...named, ...Object.entries(others)])
        group.causes[name] = (group.causes[name] ?? 0) + count;
    }
    return [...groups.values()].sort((first, second) => second.renders - first.renders);
  }

  #observe(detail: Detail): void {
    this.flush();
    this.#stopObserving();
    const report = (render: Render): void => {
      const isRender = render.phase === 'update' || render.phase === 'mount';
      // Comparing contents is slow, so it is done here only if an agent has recently asked about
      // renders.
      if (isRender && this.#uncounted.push(render) >= MAX_UNCOUNTED) this.#countAll(this.isRecording);
      for (const listener of this.#listeners) listener(render);
    };
    this.#observed = detail;
    this.#observations = this.#client.adapters.flatMap(
      (adapter) => attempt(() => adapter.observe?.(report, detail)) ?? [],
    );
  }

  #stopObserving(): void {
    this.#observed = undefined;
    for (const observation of this.#observations.splice(0)) observation.stop();
  }

  #countAll(comparesContent: boolean): void {
    for (const render of this.#uncounted.splice(0)) attempt(() => this.#count(render, comparesContent));
  }

  #lapseLater(): void {
    clearTimeout(this.#lapse);
    this.#lapse = realTimeout(() => {
      this.#stopRecording?.();
      this.#stopRecording = undefined;
      this.reset();
    }, RECORDING_MS);
  }

  #count({ component, phase, causes, otherwise = 'unknown' }: Render, comparesContent: boolean): void {
    if (this.#tallies.size >= MAX_COMPONENTS && !this.#tallies.has(component)) return;
    const tally = this.#tallies.get(component) ?? { renders: 0, mounts: 0, causes: [], others: {} };
    this.#tallies.set(component, tally);
    if (phase === 'mount') {
      tally.mounts++;
      return;
    }
    tally.renders++;
    if (causes.length === 0) tally.others[otherwise] = (tally.others[otherwise] ?? 0) + 1;
    for (const cause of causes) {
      const { section, key } = cause;
      const remark = remarkOn(cause, comparesContent);
      const known = tally.causes.find(
        (other) => other.section === section && other.key === key && other.remark === remark,
      );
      if (known) known.count++;
      else tally.causes.push({ section, key, remark, count: 1 });
    }
  }
}

function remarkOn({ before, after }: Cause, comparesContent: boolean): string {
  if (isFunction(before) && isFunction(after)) return ' (new function)';
  return comparesContent && isObject(after) && !differs(before, after) ? ' (new object, same content)' : '';
}
