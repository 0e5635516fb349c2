import { openHome } from '../../base/home.ts';
import { type HostFile, readHostFile } from '../../base/host-file.ts';
import { ToolError } from '../../base/tool-error.ts';
import { ApiClient } from '../api-client.ts';
import type { Sender } from '../host-request.ts';
import { reachOrLaunch } from '../launch.ts';

/** Finds the running host or starts one, and follows it across a restart. */
export class Connection {
  readonly sender: Sender;
  readonly #folder?: string;
  #home?: string;
  #reached?: HostFile;
  #reaching?: Promise<HostFile>;

  constructor(sender: Sender, home?: string) {
    this.sender = sender;
    this.#folder = home;
  }

  async host(): Promise<HostFile> {
    const home = (this.#home ??= openHome(this.#folder));
    const current = readHostFile(home);
    if (current && current.pid === this.#reached?.pid) return current;
    this.#reaching ??= reachOrLaunch(home, () => this.#reach(home), this.#reached?.deny).finally(
      () => (this.#reaching = undefined),
    );
    return (this.#reached = await this.#reaching);
  }

  async #reach(home: string): Promise<HostFile | undefined> {
    const host = readHostFile(home);
    try {
      if (host) await new ApiClient(host, this.sender).status();
      return host;
    } catch (error) {
      // The file of a host that was killed may name a process id that is in use again.
      if (ToolError.from(error).code === 'UNAVAILABLE') return undefined;
      throw error;
    }
  }
}
