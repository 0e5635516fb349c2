import { z } from 'zod';
import { moduleKey } from '../../../../../apps/sources/module-key.ts';
import { messageOf } from '../../../../../base/errors.ts';
import { fetchFromDevServer } from '../../../../../base/net/dev-server.ts';
import { ToolError } from '../../../../../base/tool-error.ts';
import {
  PATCH_PATH,
  type PatchRequest,
  sign,
  SIGNATURE_HEADER,
} from '../../../../../remote/vite/patch-protocol.ts';
import type { PatchedFile, Unpatched } from '../../patch.ts';
import type { PatchTransport } from '../dev-server.ts';

const TIMEOUT_MS = 15_000;

const reply = z.object({
  path: z.string(),
  original: z.string(),
  text: z.string(),
  isServed: z.boolean().default(true),
});
const refusal = z.object({ error: z.string() });

/** Has the Vite plugin serve the patched text, so the app's own compilers and hot updates do the rest. */
export class PluginTransport implements PatchTransport {
  readonly reach = 'every tab on the dev server';
  readonly #base: URL;
  readonly #token: string;
  #path = PATCH_PATH;

  constructor(base: string, token: string) {
    this.#base = new URL(base);
    this.#token = token;
  }

  /** Whether the plugin is there, has hot patching on, and knows this host. */
  async isOpen(): Promise<boolean> {
    // A reverse proxy may pass on only what is under the app's base. An older plugin answers only at the root.
    for (const path of new Set([PATCH_PATH, this.#base.pathname + PATCH_PATH.slice(1)])) {
      this.#path = path;
      if (
        await this.#ask({}).then(
          () => true,
          () => false,
        )
      )
        return true;
    }
    return false;
  }

  async read({ scripts }: { scripts: string[] }): Promise<Unpatched> {
    const { path, original } = reply.parse(await this.#ask({ module: this.#moduleOf(scripts) }));
    return { original, onDisk: { path, text: original } };
  }

  async update(_: PatchedFile, { scripts, original, text }: PatchedFile): Promise<void> {
    await this.#ask({ module: this.#moduleOf(scripts), write: { original, text } });
  }

  withdraw(earlier: PatchedFile): Promise<void> {
    return this.update(earlier, earlier);
  }

  /** Vite's client tells the server of a declined update, so there is nothing to do. */
  passOn(): Promise<void> {
    return Promise.resolve();
  }

  async isServed({ scripts }: PatchedFile): Promise<boolean> {
    return reply.parse(await this.#ask({ module: this.#moduleOf(scripts) })).isServed;
  }

  /** The plugin drops a patch as soon as it is asked about a file that has changed. */
  async release(file: PatchedFile): Promise<void> {
    await this.holds(file);
  }

  async holds({ scripts, text }: PatchedFile): Promise<boolean | undefined> {
    try {
      return reply.parse(await this.#ask({ module: this.#moduleOf(scripts) })).text === text;
    } catch (error) {
      const { code, cause } = ToolError.from(error);
      if (code === 'TIMEOUT') return true;
      // fetch fails with a TypeError when it gets no answer at all.
      return cause instanceof TypeError ? undefined : false;
    }
  }

  #moduleOf([script = '']: string[]): string {
    // Vite knows a module by its URL with the query, which sets a linked style sheet apart from an imported one.
    return decodeURI(moduleKey(script).slice(this.#base.pathname.length - 1));
  }

  async #ask(request: Omit<PatchRequest, 'host' | 'port'>): Promise<unknown> {
    const { origin, host, port, protocol } = this.#base;
    const body = JSON.stringify({
      ...request,
      host,
      port: Number(port || (protocol === 'https:' ? 443 : 80)),
    });
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    try {
      const headers = { [SIGNATURE_HEADER]: sign(body, this.#token) };
      const response = await fetchFromDevServer(origin + this.#path, {
        method: 'POST',
        body,
        headers,
        signal,
      });
      const answer: unknown = await response.json();
      if (response.ok) return answer;
      throw new Error(refusal.parse(answer).error);
    } catch (error) {
      throw new ToolError(
        signal.aborted ? 'TIMEOUT' : 'UNAVAILABLE',
        `The Vite plugin at ${origin} did not take the request: ${messageOf(error)}`,
        'Check that the dev server is running, read the source again, and call again.',
        { cause: error },
      );
    }
  }
}
