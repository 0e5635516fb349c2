import pLimit from 'p-limit';
import type { UnusedExports } from '../../../../client/core/hot-updates.ts';
import type { AppSession } from '../../../apps/bridge/app-session.ts';
import { isFileNamed } from '../../../apps/sources/file-names.ts';
import type { SourceFile } from '../../../apps/sources/modules.ts';
import { pageOf } from '../../../apps/sources/sources.ts';
import { clip } from '../../../base/text/text.ts';
import { ToolError } from '../../../base/tool-error.ts';
import { readBuildError } from './build-error.ts';
import type { Change } from './code/splice.ts';
import type { PatchingDependencies } from './dependencies.ts';
import type { DevServer, PatchTransport } from './dev-servers/dev-server.ts';
import { ON_DISK } from './disk-transport.ts';
import { hotUpdate, type Outcome } from './hot-update.ts';
import { type PageCode, readPageCode } from './page-code.ts';
import { isUncaught } from './page-errors.ts';
import {
  type UpdateTarget,
  type Code,
  definitionOf,
  labelOf,
  type Patch,
  type PatchedFile,
} from './patch.ts';

const MAX_PATCHES = 200;

/** A tab in the background may be frozen, and must not hold up the one that is being worked on. */
const BRIEFLY = { timeoutMs: 3000 };

/** A file as it is, and as it would be with one more patch. */
export interface Plan {
  from: PatchedFile;
  to: PatchedFile;
  patch: Patch;
}

export interface PatchSetOptions {
  context: PatchingDependencies;
  code: Code;
  /** Absent for patches on disk, which need nothing from the dev server. */
  server?: DevServer;
  transport: PatchTransport;
  runsIn: (session: AppSession) => boolean;
  onChange: () => void;
}

/** The patches of one dev server or of one tab. They outlast a reload. */
export class PatchSet {
  readonly files = new Map<string, PatchedFile>();
  /** Runs one change at a time, because a hot update is judged by what happens in the page meanwhile. */
  readonly exclusive = pLimit(1);
  /** The files whose last patches were ended by an edit or a restart, and not by a revert or a save. */
  readonly ended = new Set<string>();
  /** Patches that were saved, and that left the app when the save was undone. */
  readonly unsaved = new WeakSet<Patch>();
  /** Each file as it was when its patches were last saved. */
  readonly released = new Map<string, PatchedFile>();
  readonly server?: DevServer;
  readonly transport: PatchTransport;
  readonly runsIn: PatchSetOptions['runsIn'];
  readonly #context: PatchingDependencies;
  readonly #code: Code;
  readonly #changed: () => void;

  constructor({ context, code, server, transport, runsIn, onChange }: PatchSetOptions) {
    this.runsIn = runsIn;
    this.#context = context;
    this.#code = code;
    this.server = server;
    this.transport = transport;
    this.#changed = onChange;
  }

  get sessions(): AppSession[] {
    return this.#context.bridge.sessions.list().filter(this.runsIn);
  }

  get isOnDisk(): boolean {
    return this.transport.reach === ON_DISK;
  }

  get labels(): string[] {
    return [...this.files.values()].flatMap((file) => file.patches.map((patch) => labelOf(file, patch)));
  }

  /** The patched files that a name means: any end of a path, or a full path on disk. */
  filesNamed(name: string): PatchedFile[] {
    const files = [...this.files.values()];
    const exact = files.filter(({ file }) => file === name);
    const path = name.replaceAll('\\', '/');
    const isNamed = ({ file, onDisk }: PatchedFile): boolean =>
      isFileNamed(file, path) ||
      isFileNamed(onDisk?.path.replaceAll('\\', '/').replace(/^\//, '') ?? file, path);
    return exact.length > 0 ? exact : files.filter(isNamed);
  }

  /** Logs a warning in each page's console. The patch stands whether or not a page takes it. */
  async warn(message: string, sessions = this.sessions): Promise<void> {
    const params = { message: `[Sightline] ${message}` };
    await Promise.allSettled(sessions.map((session) => session.request('warn', params, BRIEFLY)));
  }

  /** Tells pages to carry their state through the next hot update, whose outcome nobody waits for. */
  async prepare(sessions = this.sessions, unusedExports: UnusedExports = []): Promise<void> {
    await Promise.allSettled(
      sessions.map((session) =>
        session.request('watch_updates', { unusedExports, stopsItself: true }, BRIEFLY),
      ),
    );
  }

  async plan(found: SourceFile, change: Change, agent: string, page: PageCode): Promise<Plan> {
    const { file, scripts } = found;
    this.server?.requirePatchable(found);
    await this.dropEnded();
    const known = this.files.get(file) ?? (await this.transport.read(found, page));
    const from: PatchedFile = { file, scripts, text: known.original, patches: [], ...known };
    const { text, ...spliced } = await this.#code
      .call('splice', file, from.text, change)
      .catch((error: unknown) => {
        throw rewrittenByServer(error, from, change) ?? error;
      });
    // A new definition stands for all that it replaces, earlier patches included.
    const kept = from.patches.filter((earlier) => !spliced.covers.includes(definitionOf(earlier)));
    if (kept.length >= MAX_PATCHES)
      throw new ToolError('TOO_LARGE', `${file} has ${MAX_PATCHES} patches.`, 'Revert or save some first.');
    const key = change.oldText === undefined ? change.key : freeKey(`line ${spliced.line}`, kept);
    const unpatched = from.patches.find((earlier) => earlier.key === key)?.unpatched ?? spliced.before;
    const patch = { ...change, key, agent, unpatched, ...spliced };
    return { from, to: { ...from, text, patches: [...kept, patch] }, patch };
  }

  /** The file without some patches, and without the patches that were made inside those. */
  async without(from: PatchedFile, reverted: Patch[]): Promise<PatchedFile> {
    const isInside = (patch: Patch, { key, covers }: Patch): boolean =>
      covers.includes(definitionOf(patch)) || `${definitionOf(patch)}.`.startsWith(`${key}.`);
    const patches = from.patches.filter((patch) =>
      reverted.every((other) => patch !== other && !isInside(patch, other)),
    );
    return this.withOnly(from, patches);
  }

  async withOnly(from: PatchedFile, patches: Patch[]): Promise<PatchedFile> {
    return { ...from, patches, text: await this.#code.call('spliceAll', from.file, from.original, patches) };
  }

  /** Applies a plan, and takes it back unless the page runs it without harm. */
  async apply(plan: Plan, session: AppSession): Promise<Outcome> {
    const { from, to, patch } = plan;
    const target = await this.#targetOf(session);
    try {
      return await this.#tryOut(plan, target);
    } catch (cause) {
      const { code, message } = ToolError.from(cause);
      // A transport that did not answer may have taken the patch all the same.
      if (this.files.get(to.file) !== to && code === 'TIMEOUT' && (await this.transport.holds(to)))
        this.#note(to);
      if (this.files.get(to.file) !== to) throw cause;
      const isBack = await this.transport.withdraw(from, target).then(
        () => true,
        () => false,
      );
      if (isBack) this.#note(from);
      throw new ToolError(
        code,
        `The patch to ${labelOf(to, patch)} could not be checked, and ${isBack ? 'was taken back' : 'may be in force'}: ${message}`,
        isBack ? 'The old code runs again once the page responds or is reloaded.' : 'revert_patch ends it.',
      );
    }
  }

  async #tryOut({ from, to, patch }: Plan, target: UpdateTarget): Promise<Outcome> {
    const outcome = await this.#update(from, to, target);
    const fault = await this.#faultOf(outcome, to, patch);
    if (!fault) return outcome;

    const back = await this.move(to, from, outcome.session);
    const isHarmed = back.errors.some((error) => isUncaught(error));
    const isStateLost = outcome.blank || back.reset.length > 0 || back.session !== target.session;
    throw new ToolError(
      'APP_ERROR',
      `The patch to ${labelOf(to, patch)} was taken back: ${clip(fault, 600)}`,
      isHarmed
        ? 'The old code is back, but the page threw as it took it. Call reload_page, and correct the new code.'
        : `The old code runs again${isStateLost ? ', but components have lost their state' : ''}. Correct the new code and call again.`,
    );
  }

  async move(from: PatchedFile, to: PatchedFile, session: AppSession): Promise<Outcome> {
    return this.#update(from, to, await this.#targetOf(session));
  }

  async #targetOf(session: AppSession): Promise<UpdateTarget> {
    const page = await readPageCode(this.#context.sources, session);
    return { session, page, unusedExports: (await this.server?.unusedExportsOf(page, this.#code)) ?? [] };
  }

  async #update(from: PatchedFile, to: PatchedFile, target: UpdateTarget): Promise<Outcome> {
    const { session, unusedExports } = target;
    const others = this.sessions.filter((other) => other !== session);
    await this.prepare(others, unusedExports);
    const transport: Pick<PatchTransport, 'update' | 'passOn'> = {
      // The patch is recorded before the page reports, so that the host knows of every patch that is in force.
      update: (...change) => this.transport.update(...change).then(() => this.#note(to)),
      passOn: (...declined) => this.transport.passOn(...declined),
    };
    return hotUpdate(this.#context.bridge.sessions, transport, [from, to], target);
  }

  async dropEnded(): Promise<void> {
    for (const file of this.files.values()) {
      // While the dev server is out of reach, the pages that are open go on running the patches.
      const holds = (await this.transport.holds(file)) ?? this.sessions.length > 0;
      if (holds || this.files.get(file.file) !== file) continue;
      this.#note({ ...file, patches: [] });
      this.ended.add(file.file);
    }
  }

  /** Ends the patches of a file that has just been saved. The write starts the hot update. */
  async release(file: PatchedFile): Promise<void> {
    await this.transport.release(file);
    this.released.set(file.file, file);
    this.#note({ ...file, patches: [] });
  }

  #note(file: PatchedFile): void {
    this.ended.delete(file.file);
    if (file.patches.length > 0) this.files.set(file.file, file);
    else this.files.delete(file.file);
    this.#changed();
  }

  async #faultOf(outcome: Outcome, patched: PatchedFile, patch: Patch): Promise<string | undefined> {
    const { file, scripts } = patched;
    const { failure, blank, errors, reran, session } = outcome;
    if (failure)
      return `its module did not load: ${this.isOnDisk ? readBuildError(failure).message : failure}`;
    if (this.isOnDisk ? outcome.isUnanswered : !scripts.some((url) => reran.includes(new URL(url).pathname)))
      return 'it did not take effect, as the page did not run the module again.';

    if ((await this.transport.isServed?.(patched)) === false)
      return 'it did not take effect, as another plugin of the dev server supplies that file.';

    const [firstLine, lastLine] = patch.blamedLines;
    for (const { message, stack = '' } of errors.filter((error) => isUncaught(error))) {
      const mapped = await this.#context.sources.mapStack(pageOf(session), stack);
      const lines = mapped.stack
        .split(`${file}:`)
        .slice(1)
        .map((place) => parseInt(place));
      const line = lines.find((candidate) => firstLine <= candidate && candidate <= lastLine);
      if (line !== undefined) return `it threw at ${file}:${line}: ${message.split('\n', 1).join()}`;
    }
    return blank ? `the app showed nothing with it. ${errors[0]?.message ?? ''}` : undefined;
  }
}

function freeKey(wanted: string, patches: Patch[]): string {
  let key = wanted;
  for (let count = 2; patches.some((patch) => patch.key === key); count++) key = `${wanted} (${count})`;
  return key;
}

/** A dev server's source map can hold a file with its imports rewritten, so text from the disk may be missing. */
function rewrittenByServer(
  error: unknown,
  { file, original, onDisk }: PatchedFile,
  { oldText }: Change,
): ToolError | undefined {
  const [firstLine = ''] = oldText?.trim().split(/\r?\n/) ?? [];
  const isOnlyOnDisk = onDisk?.text.includes(firstLine) && !original.includes(firstLine);
  if (!isOnlyOnDisk || ToolError.from(error).code !== 'NOT_FOUND') return undefined;
  return new ToolError(
    'UNSUPPORTED',
    `oldText is in ${file} on disk, but not in what the dev server serves, as is the case with imports.`,
    'Edit the file, and call check_app.',
  );
}
