import type { Client } from '../core/client.ts';
import { attempt } from '../core/errors.ts';
import { pause } from '../core/scheduling.ts';
import { allLoads, STYLE_SHEET, timeOrigin } from '../sources/scripts.ts';
import { isLibraryUrl } from '../sources/stack.ts';
import { reportBundles } from './bundles.ts';
import type { DevServerClient } from './dev-servers/dev-server.ts';
import { findDevServer, watchForDevServers } from './dev-servers/index.ts';
import { frameworksOf, isBlank } from './frameworks.ts';
import type { CodeFailure, CodeState, PageFailure } from './protocol.ts';
import { importModule, loadedScripts, newestLoads } from './scripts.ts';
import { RENDER_MS } from './update-watch.ts';

const MAX_ERRORS = 20;
const MAX_NOTICED_FILES = 200;
/** How long a reload or a further update that has been announced is expected. Neither is certain to come. */
const FOLLOW_UP_MS = 5000;

// This is taken before the app or an agent can fake the clock.
const sinceOrigin = performance.now.bind(performance);
const now = (): number => timeOrigin + sinceOrigin();

/** Follows every hot update for as long as the page lives, so that the host can ask about one that is over. */
export class CodeMonitor {
  readonly #client: Client;
  /** The errors of modules that did not load, by the path of the module that was to take the update. */
  readonly #failedModules = new Map<string, { at: number; cause: PageFailure; isMended?: boolean }>();
  /** For each module that has run again: whether the app still uses its old code. */
  readonly #outdated = new Map<string, { url: string; isOutdated(): boolean }>();
  readonly #noticed = new Map<string, number>();
  #server?: DevServerClient;
  #errors: CodeFailure[] = [];
  #codeAt = timeOrigin;
  #builtAt = 0;
  #compileError?: string;
  #runningUpdates = 0;
  #followUp?: object;
  #isDisconnected = false;

  constructor(client: Client) {
    this.#client = client;
    client.onConsole(({ type, message, stack }) => type === 'error' && this.#noteError({ message, stack }));
    // The dev server's script has run by then, so importing it cannot make it run earlier than it would.
    for (const type of ['DOMContentLoaded', 'load']) addEventListener(type, () => this.#listen());
    watchForDevServers(() => {
      this.#isDisconnected = false;
      this.#listen();
    });
  }

  state(knownVersion?: number): CodeState {
    if (document.readyState === 'complete') this.#listen();
    const version = allLoads().length;
    const isKnown = version === knownVersion;
    const failures = this.#standingFailures();
    return {
      url: location.href,
      documentAt: timeOrigin,
      isBusy: document.readyState !== 'complete' || this.#runningUpdates > 0 || this.#followUp !== undefined,
      isBlank: isBlank(this.#client),
      isDisconnected: this.#isDisconnected,
      version,
      loads: isKnown ? undefined : [...newestLoads().values()].filter(({ url }) => !isLibraryUrl(url)),
      codeAt: this.#codeAt,
      errors: [
        ...failures.flatMap(([module, { cause, isMended }]) =>
          isMended ? [] : { ...cause, isEarly: true, module },
        ),
        ...this.#errors,
      ],
      missed: failures.flatMap(([module, { isMended }]) => (isMended ? module : [])),
      outdated: [...this.#outdated.values()].flatMap((run) =>
        attempt(() => run.isOutdated()) ? run.url : [],
      ),
      noticed: Object.fromEntries(this.#noticed),
      compileError: this.#compileError,
      bundler: this.#server?.bundler ? { builtAt: this.#builtAt } : undefined,
    };
  }

  #listen(): void {
    const found = this.#server ? undefined : findDevServer();
    if (!found) return;
    this.#server = found.server;
    if (found.server.bundler) reportBundles(this.#client);
    let finish: (() => Promise<void>) | undefined;
    const listening = found.server.listen(found.address, 'monitor', {
      begin: (paths) => void (finish = this.#begin(paths)),
      replaceCode: () => void ([this.#errors, this.#codeAt] = [[], now()]),
      compileError: (message, place = '') =>
        void ([this.#compileError, this.#builtAt] = [`${place}\n${message}`, now()]),
      end: () => {
        this.#builtAt = now();
        // This is not awaited, because the dev server's next update must not wait for Sightline.
        void finish?.();
        finish = undefined;
      },
      reload: () => this.#expectFollowUp(),
      decline: () => this.#expectFollowUp(),
      disconnect: () => void (this.#isDisconnected = true),
      noticeChange: (path) => {
        if (this.#noticed.size >= MAX_NOTICED_FILES) this.#noticed.clear();
        this.#noticed.set(path, now());
      },
    });
    // If the dev server's script did not load, no update will come either.
    listening.catch(() => (this.#isDisconnected = true));
  }

  /** Returns the function to call at the update's end. */
  #begin(paths: string[]): () => Promise<void> {
    this.#runningUpdates++;
    this.#followUp = this.#compileError = undefined;
    if (paths.some((path) => !STYLE_SHEET.test(path))) [this.#errors, this.#codeAt] = [[], now()];
    const retried = paths.flatMap((path) => this.#failedModules.get(path)?.cause.message ?? []);
    for (const path of paths) this.#failedModules.delete(path);
    const [before, failures] = [loadedScripts(), this.#failedModules.size];
    const tests = frameworksOf(this.#client).flatMap((one) => attempt(() => one.watchForOldCode?.()) ?? []);
    return async () => {
      // After a failure some modules were fetched and never ran. Importing one of those would run it.
      const hasSucceeded = this.#failedModules.size === failures;
      if (tests.length > 0 && hasSucceeded) await this.#watchExports(before, tests);
      // The same error may have stopped other modules. It is gone, but they still lack their updates.
      for (const failure of hasSucceeded ? this.#failedModules.values() : [])
        failure.isMended ||= retried.includes(failure.cause.message);
      await pause(RENDER_MS);
      this.#runningUpdates--;
    };
  }

  async #watchExports(before: Map<string, string>, tests: ((exported: unknown) => boolean)[]): Promise<void> {
    for (const [key, url] of loadedScripts()) {
      if ((before.get(key) ?? url) === url) continue;
      const exports = await importModule(url).catch(() => ({}));
      const isOutdated = (): boolean =>
        Object.values(exports).some((value) => tests.some((test) => test(value)));
      this.#outdated.set(key, { url, isOutdated });
    }
  }

  #expectFollowUp(): void {
    const expected = (this.#followUp = {});
    void pause(FOLLOW_UP_MS).then(() => this.#followUp === expected && (this.#followUp = undefined));
  }

  #noteError(error: PageFailure): void {
    const module = this.#server?.failedModuleIn?.(error.message);
    const isEarly = this.#runningUpdates > 0 || document.readyState !== 'complete';
    if (module) {
      // The cause is logged just before, unless it is a request that failed.
      const cause = this.#errors.at(-1)?.isEarly ? this.#errors.pop() : undefined;
      this.#failedModules.set(module, { at: now(), cause: cause ?? error });
    } else if (this.#errors.length < MAX_ERRORS) this.#errors.push({ ...error, isEarly });
  }

  /** A module that failed is well again once it has been loaded anew, even as a part of another's update. */
  #standingFailures() {
    return [...this.#failedModules].filter(([module, { at }]) => {
      const path = module.replace(/\?.*/, '');
      const isReloaded = allLoads().some(
        (load) => load.at > at && decodeURI(new URL(load.url).pathname).endsWith(path),
      );
      return !isReloaded;
    });
  }
}
