import { EventEmitter } from 'node:events';
import { isInside, realPathOf } from '../../base/files/real-path.ts';
import { isLoopbackOrigin } from '../../base/net/loopback.ts';
import type { FlushRequest } from '../../base/net/run-protocol.ts';
import { clip } from '../../base/text/text.ts';
import { ServerRun } from './server-run.ts';

const MAX_ENDED_RUNS = 5;
const MAX_COMMAND_LENGTH = 200;

/** The commands that run under `sightline run`, and the last few that have ended. */
export class ServerLogs extends EventEmitter<{ changed: [ServerRun] }> {
  #runs: ServerRun[] = [];
  #seq = 0;

  /** Oldest first. */
  get runs(): readonly ServerRun[] {
    return this.#runs;
  }

  open(command: string, folder: string, send: (request: FlushRequest) => void): ServerRun {
    const forgotten = this.#runs.filter(({ isConnected }) => !isConnected).slice(0, -MAX_ENDED_RUNS);
    const run: ServerRun = new ServerRun({
      command: clip(command, MAX_COMMAND_LENGTH),
      folder,
      send,
      nextSeq: () => ++this.#seq,
      onChange: () => void this.emit('changed', run),
    });
    this.#runs = [...this.#runs.filter((known) => !forgotten.includes(known)), run];
    return run;
  }

  /**
   * The commands that may have served some requests: those that have named a request's port, and those in the
   * project, such as an API behind the dev server's proxy. If there are none, it may be any that names no port.
   */
  behind(urls: string[], project: string): ServerRun[] {
    const ports = urls.filter(isLoopbackOrigin).map((url) => new URL(url).port);
    if (ports.length === 0 || this.#runs.length === 0) return [];
    const root = realPathOf(project);
    const known = this.#runs.filter(
      (run) =>
        ports.some((port) => run.ports.has(port)) || isInside(root, run.folder) || isInside(run.folder, root),
    );
    const isServed = known.some(({ isConnected }) => isConnected);
    return isServed ? known : this.#runs.filter((run) => known.includes(run) || run.ports.size === 0);
  }
}
