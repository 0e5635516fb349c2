import pLimit from 'p-limit';
import type { UnusedExports } from '../../../../client/core/hot-updates.ts';
import type { AppSession } from '../../../apps/bridge/app-session.ts';
import type { FoundMethod } from '../../../apps/sources/find-code.ts';
import { pageOf } from '../../../apps/sources/sources.ts';
import { clip } from '../../../base/text/text.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { PatchingDependencies } from './dependencies.ts';
import type { DevServer, PatchTransport } from './dev-servers/dev-server.ts';
import { hotUpdate, type Outcome } from './hot-update.ts';
import { type PageCode, readPageCode } from './page-code.ts';
import { type UpdateTarget, type Code, labelOf, type Patch, type PatchedFile } from './patch.ts';

const MAX_PATCHES = 200;

/** Matches an error that nothing caught, or that only an error boundary did, and not one that the app logs. */
const THROWN = /^Uncaught |error occurred in /;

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
  server: DevServer;
  transport: PatchTransport;
  runsIn: (session: AppSession) => boolean;
  onChange: () => void;
}

/** The patches of one dev server or of one tab. They outlast a reload. */
export class PatchSet {
  readonly files = new Map<string, PatchedFile>();
  /** Runs one change at a time, because a hot update is judged by what happens in the page meanwhile. */
  readonly exclusive = pLimit(1);
  readonly transport: PatchTransport;
  readonly runsIn: PatchSetOptions['runsIn'];
  readonly #context: PatchingDependencies;
  readonly #code: Code;
  readonly #server: DevServer;
  readonly #changed: () => void;

  constructor({ context, code, server, transport, runsIn, onChange }: PatchSetOptions) {
    this.runsIn = runsIn;
    this.#context = context;
    this.#code = code;
    this.#server = server;
    this.transport = transport;
    this.#changed = onChange;
  }

  get sessions(): AppSession[] {
    return this.#context.bridge.sessions.list().filter(this.runsIn);
  }

  get labels(): string[] {
    return [...this.files.values()].flatMap((file) => file.patches.map((patch) => labelOf(file, patch)));
  }

  /** Logs a warning in each page's console. The patch stands whether or not a page takes it. */
  async warn(message: string, sessions = this.sessions): Promise<void> {
    const params = { message: `[Sightline] ${message}` };
    await Promise.allSettled(sessions.map((session) => session.request('warn', params, BRIEFLY)));
  }

  /** Tells pages to carry their state through the next hot update, whose outcome nobody waits for. */
  async prepare(sessions = this.sessions, unusedExports: UnusedExports = []): Promise<void> {
    await Promise.allSettled(
      sessions.map((session) => session.request('watch_updates', { unusedExports }, BRIEFLY)),
    );
  }

  async plan(found: FoundMethod, source: string, agent: string, page: PageCode): Promise<Plan> {
    const { file, scripts, key } = found;
    await this.dropEnded();
    const known = this.files.get(file) ?? (await this.transport.read(found, page));
    const from: PatchedFile = { file, scripts, text: known.original, patches: [], ...known };
    const { text, ...spliced } = await this.#code.call('splice', file, from.text, { key, source });
    // The new text stands for all that it replaces, earlier patches included.
    const kept = from.patches.filter((earlier) => !spliced.covers.includes(earlier.key));
    if (kept.length >= MAX_PATCHES)
      throw new ToolError('TOO_LARGE', `${file} has ${MAX_PATCHES} patches.`, 'Revert or save some first.');
    const unpatched = from.patches.find((earlier) => earlier.key === key)?.unpatched ?? spliced.before;
    const patch = { key, source, agent, unpatched, ...spliced };
    return { from, to: { ...from, text, patches: [...kept, patch] }, patch };
  }

  /** The file without some patches, and without the patches that were made inside those. */
  async without(from: PatchedFile, reverted: Patch[]): Promise<PatchedFile> {
    const patches = from.patches.filter((patch) =>
      reverted.every(
        ({ key, covers }) => !covers.includes(patch.key) && !`${patch.key}.`.startsWith(`${key}.`),
      ),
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
    const isStateLost = outcome.blank || back.reset.length > 0 || back.session !== target.session;
    throw new ToolError(
      'APP_ERROR',
      `The patch to ${labelOf(to, patch)} was taken back: ${clip(fault, 600)}`,
      `The old code runs again${isStateLost ? ', but components have lost their state' : ''}. Correct source and call again.`,
    );
  }

  async move(from: PatchedFile, to: PatchedFile, session: AppSession): Promise<Outcome> {
    return this.#update(from, to, await this.#targetOf(session));
  }

  async #targetOf(session: AppSession): Promise<UpdateTarget> {
    const page = await readPageCode(this.#context.sources, session);
    return { session, page, unusedExports: await this.#server.unusedExportsOf(page, this.#code) };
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
      if (!holds && this.files.get(file.file) === file) this.forget(file);
    }
  }

  forget(file: PatchedFile): void {
    this.#note({ ...file, patches: [] });
  }

  #note(file: PatchedFile): void {
    if (file.patches.length > 0) this.files.set(file.file, file);
    else this.files.delete(file.file);
    this.#changed();
  }

  async #faultOf(
    outcome: Outcome,
    { file, scripts }: PatchedFile,
    patch: Patch,
  ): Promise<string | undefined> {
    const { failure, blank, errors, reran, session } = outcome;
    if (failure) return `its module did not load: ${failure}`;
    if (!scripts.some((url) => reran.includes(new URL(url).pathname)))
      return 'it did not take effect, as the page did not run the module again.';

    const lastLine = patch.line + patch.after.split('\n').length - 1;
    for (const { message, stack = '' } of errors.filter((error) => THROWN.test(error.message))) {
      const mapped = await this.#context.sources.mapStack(pageOf(session), stack);
      const lines = mapped.stack
        .split(`${file}:`)
        .slice(1)
        .map((place) => parseInt(place));
      const line = lines.find((candidate) => patch.line <= candidate && candidate <= lastLine);
      if (line !== undefined) return `it threw at ${file}:${line}: ${message.split('\n', 1).join()}`;
    }
    return blank ? `the app showed nothing with it. ${errors[0]?.message ?? ''}` : undefined;
  }
}
