import type { Protocol } from 'devtools-protocol';
import type { Position } from '../../../../client/protocol.ts';
import { fileOf, isLibrary, isLibraryUrl } from '../../../apps/sources/source-map.ts';
import type { WorkerCalls } from '../../../base/async/worker-calls.ts';
import type { Cdp } from '../cdp.ts';
import type { ScriptFrame } from './worker/frames.ts';
import type { ScriptInfo, SourceLocation } from './worker/loaded-script.ts';
import type { TracingApi } from './worker/tracing.worker.ts';

const MAX_SCRIPTS = 20_000;

export type TracingWorker = WorkerCalls<TracingApi>;

/** Gives the source map that a script had when the page loaded it, if the server may have another by now. */
export type PinnedMaps = (script: PageScript) => Promise<string | undefined>;

export interface PageScript extends ScriptInfo {
  scriptId: string;
  hash: string;
  /** Whether its URL alone shows it to be a library. A bundle holds libraries too, without being one. */
  isLibrary: boolean;
}

/** A frame of a stack: from the debugger with its script's id, or from an error's text with a URL only. */
export type StackFrame = Position & { scriptId?: string };

export function formatLocation({ file, line, isUnmapped }: SourceLocation): string {
  return `${file}:${line}${isUnmapped ? ' (no source map)' : ''}`;
}

/** The scripts that one debugger session has reported. The worker holds their text and source maps. */
export class Scripts {
  readonly worker: TracingWorker;
  readonly #cdp: Cdp;
  readonly #pinnedMapOf: PinnedMaps;
  readonly #byId = new Map<string, PageScript>();
  readonly #byUrl = new Map<string, PageScript[]>();
  readonly #loading = new Map<string, Promise<void>>();

  constructor(cdp: Cdp, worker: TracingWorker, pinnedMapOf: PinnedMaps) {
    this.#pinnedMapOf = pinnedMapOf;
    this.#cdp = cdp;
    this.worker = worker;
  }

  add(event: Protocol.Debugger.ScriptParsedEvent, pageUrl: string): void {
    const { scriptId, url, hash, sourceMapURL, startLine, startColumn } = event;
    const isInPage = (event.executionContextAuxData as { isDefault?: boolean } | undefined)?.isDefault;
    if (!url || !isInPage || event.scriptLanguage === 'WebAssembly' || this.#byId.size >= MAX_SCRIPTS) return;
    const isLibraryScript = isLibraryUrl(url);
    const key = `${hash} ${startLine} ${url}`;
    const script = {
      key,
      url,
      pageUrl,
      // A library's map can be megabytes long, and no reply has a place inside a library.
      sourceMapURL: isLibraryScript ? undefined : sourceMapURL,
      startLine,
      startColumn,
      scriptId,
      hash,
      isLibrary: isLibraryScript,
    };
    this.#byId.set(scriptId, script);
    this.#byUrl.set(url, [...(this.#byUrl.get(url) ?? []), script].sort(byAge));
  }

  /** The worker may have dropped scripts since they were loaded, so each action asks it again. */
  forgetLoads(): void {
    this.#loading.clear();
  }

  withId(scriptId: string): PageScript | undefined {
    return this.#byId.get(scriptId);
  }

  /** Oldest first. */
  list(): PageScript[] {
    return [...this.#byId.values()].sort(byAge);
  }

  /** A document's inline scripts share its URL, so the line decides among them. */
  scriptOf({ scriptId, url, line }: StackFrame): PageScript | undefined {
    if (scriptId !== undefined) return this.#byId.get(scriptId);
    return this.#byUrl.get(url)?.findLast(({ startLine }) => startLine < line);
  }

  /** Gives the worker each of these scripts that it does not have yet. One whose document has gone is left out. */
  async load(scripts: PageScript[]): Promise<void> {
    const unasked = scripts.filter(({ key }) => !this.#loading.has(key));
    const missing =
      unasked.length > 0
        ? this.worker.call(
            'missingScripts',
            unasked.map(({ key }) => key),
          )
        : Promise.resolve<string[]>([]);
    const send = async (script: PageScript): Promise<void> => {
      if (!(await missing).includes(script.key)) return;
      const text = await this.#cdp
        .send('Debugger.getScriptSource', { scriptId: script.scriptId })
        .catch(() => undefined);
      if (text)
        await this.worker.call('loadScript', script, text.scriptSource, await this.#pinnedMapOf(script));
    };
    for (const script of unasked)
      if (!this.#loading.has(script.key)) this.#loading.set(script.key, send(script));
    await Promise.all(scripts.flatMap(({ key }) => this.#loading.get(key) ?? []));
  }

  /** The frames as the worker takes them, with their scripts loaded. */
  async prepare(frames: StackFrame[]): Promise<ScriptFrame[]> {
    const known = frames.flatMap((frame) => {
      const script = this.scriptOf(frame);
      return script ? { frame, script } : [];
    });
    await this.load(known.map(({ script }) => script));
    return known.map(({ frame, script }) => ({
      key: script.key,
      lineNumber: frame.line - 1,
      columnNumber: frame.column - 1,
    }));
  }

  /** React 18 gives a place by the file's path on disk, which ends with the path under which it is served. */
  locateFile({ file, line }: { file: string; line: number }): SourceLocation | undefined {
    const [served] = [...this.#byUrl.keys()]
      .map(fileOf)
      .filter((path) => `/${file.replaceAll('\\', '/')}`.endsWith(`/${path}`))
      .sort((first, second) => second.length - first.length);
    return served ? { file: served, line, isLibrary: isLibrary(served) } : undefined;
  }

  /** Where each frame lies in the app's own source. Undefined for the frames of libraries and tools. */
  async locate(frames: StackFrame[]): Promise<(SourceLocation | undefined)[]> {
    const possible = frames.filter((frame) => this.scriptOf(frame)?.isLibrary === false);
    const found =
      possible.length > 0 ? await this.worker.call('locateFrames', await this.prepare(possible)) : [];
    return frames.map((frame) => {
      const location = found[possible.indexOf(frame)];
      return location?.isLibrary ? undefined : location;
    });
  }
}

const byAge = (first: PageScript, second: PageScript): number =>
  Number(first.scriptId) - Number(second.scriptId);
