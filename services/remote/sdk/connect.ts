import { parse, resolve } from 'node:path';
import { coerce } from '../../core/catalog/coercion.ts';
import { findTool, resolveToolSet } from '../../core/catalog/tool-sets.ts';
import { validatorOf } from '../../core/catalog/validation.ts';
import { ApiClient } from '../api-client.ts';
import { Connection } from './connection.ts';
import { createServices } from './services.ts';
import type {
  ActivityEvent,
  ActivityFilter,
  ConsoleEvent,
  ConsoleFilter,
  EventStream,
} from './stream-types.ts';
import { openStream } from './streams.ts';
import { type AllTools, type Channel, toolsOf } from './tools.ts';

export interface ConnectOptions {
  /** The name that the person sees. By default `SIGHTLINE_AGENT`, or else the script's file name. */
  agent?: string;
  /** By default the working directory. */
  project?: string;
  /** By default `SIGHTLINE_HOME`, or else the platform's app-data folder. */
  home?: string;
}

export interface Abortable {
  signal?: AbortSignal;
}

export interface Sightline extends ReturnType<typeof createServices> {
  /** Every tool under its own name, as in `run_script`. */
  tools: AllTools;
  /** Finds the running host, or starts one. Any call does so too. */
  ready: () => Promise<void>;
  /** What the apps log from now on. */
  streamConsole: (filter?: ConsoleFilter & Abortable) => EventStream<ConsoleEvent>;
  /** The calls that end from now on, by all agents. */
  streamActivity: (filter?: ActivityFilter & Abortable) => EventStream<ActivityEvent>;
}

/** Creates a client. It does not look for the host, or start one, until its first call. */
export function connect({ agent = defaultAgent(), project = '.', home }: ConnectOptions = {}): Sightline {
  const connection = new Connection({ agent, project: resolve(project) }, home);
  const channel: Channel = {
    ready: () => connection.host().then(() => undefined),
    async call(set, tool, args) {
      const [spec] = findTool(resolveToolSet(set), tool);
      validatorOf(spec).parse(coerce(spec.input, args));
      return new ApiClient(await connection.host(), connection.sender).call(set, tool, args);
    },
  };
  return {
    ...createServices(channel),
    tools: toolsOf(channel, 'all'),
    ready: channel.ready,
    streamConsole: (filter = {}) => openStream(connection, 'console', filter),
    streamActivity: (filter = {}) => openStream(connection, 'activity', filter),
  };
}

function defaultAgent(): string | undefined {
  return process.env.SIGHTLINE_AGENT || parse(process.argv[1] ?? '').name || undefined;
}
