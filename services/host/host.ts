import { rmSync, statSync } from 'node:fs';
import { writeFileSync } from 'atomically';
import { Agents } from '../agents/agents.ts';
import { Bridge } from '../bridge/bridge.ts';
import { Journal } from '../journal/journal.ts';
import { Approvals } from '../pipeline/approvals.ts';
import { Gate } from '../pipeline/gate.ts';
import { Pipeline } from '../pipeline/pipeline.ts';
import { Policy } from '../pipeline/policy.ts';
import { ToolError } from '../pipeline/tool-error.ts';
import { Sources } from '../sources/sources.ts';
import { Cleanup } from '../support/cleanup.ts';
import { startHttpServer } from '../transports/http-server.ts';
import type { HostContext } from './context.ts';
import { Credentials } from './credentials.ts';
import { openHome } from './home.ts';
import { HOST_PROTOCOL, type HostFile, hostFilePath, readHostFile } from './host-file.ts';
import { openLog } from './log.ts';
import { tryLock } from './mutex.ts';
import { VERSION } from './package.ts';
import { createServers, type Servers } from './servers.ts';
import { type Flags, Settings } from './settings.ts';

export interface HostOptions {
  home?: string;
  flags?: Flags;
  /** Called when the host has stopped, whether by `close` or by `sightline stop`. */
  onStopped?: () => void;
}

export interface Host extends HostContext {
  address: HostFile;
  servers: Servers;
  close(): Promise<void>;
}

/** Rejects with a ToolError whose message and hint are written for the person. */
export async function startHost(options: HostOptions = {}): Promise<Host> {
  const cleanup = new Cleanup();
  try {
    return await assemble(options, cleanup);
  } catch (error) {
    await cleanup.run(console.error);
    throw error;
  }
}

async function assemble(
  { home: folder, flags = {}, onStopped }: HostOptions,
  cleanup: Cleanup,
): Promise<Host> {
  const home = openHome(folder);
  const settings = new Settings(home, flags);
  requireFolder(settings.current.project);
  cleanup.add(await claim(home));

  const logFile = openLog(home);
  const { log } = logFile;
  cleanup.add(() => logFile.close());
  const journal = await Journal.open(home, log);
  cleanup.add(() => journal.close());

  const credentials = new Credentials(home);
  const agents = new Agents();
  const approvals = new Approvals(settings);
  const gate = new Gate(new Policy(settings), approvals);
  const pipeline = new Pipeline({ settings, agents, gate, journal, log });
  const bridge = new Bridge(settings, log);
  const sources = new Sources();
  cleanup.add(() => sources.close());
  const context = { home, settings, credentials, log, agents, approvals, journal, pipeline, bridge, sources };
  cleanup.add(() => bridge.stop());

  const servers = createServers(context);
  for (const server of Object.values(servers)) {
    pipeline.add(server);
    cleanup.add(() => server.close?.());
  }

  let closed: Promise<void> | undefined;
  const close = (): Promise<void> =>
    (closed ??= cleanup.run((error) => log.error({ err: error }, 'A part failed to close')).then(onStopped));
  await bridge.start();
  const http = await startHttpServer(context, close);
  cleanup.add(() => http.close());
  cleanup.add(() => pipeline.close());

  const address: HostFile = {
    pid: process.pid,
    version: VERSION,
    protocol: HOST_PROTOCOL,
    mcpUrl: `${http.origin}/mcp`,
    bridgeUrl: bridge.url,
    token: credentials.hostToken,
  };
  writeFileSync(hostFilePath(home), `${JSON.stringify(address, null, 2)}\n`, { mode: 0o600, fsync: false });
  cleanup.add(() => rmSync(hostFilePath(home), { force: true }));
  log.info({ version: VERSION, mcpUrl: address.mcpUrl, bridgeUrl: address.bridgeUrl }, 'Started');

  return { ...context, address, servers, close };
}

async function claim(home: string): Promise<() => void> {
  const release = await tryLock(home, 'host');
  if (release) return release;
  const pid = readHostFile(home)?.pid;
  throw new ToolError(
    'CONFLICT',
    `Sightline is already running${pid ? ` (process ${pid})` : ''} on ${home}.`,
    'End it with "sightline stop", or give this one another SIGHTLINE_HOME.',
  );
}

function requireFolder(project: string): void {
  if (statSync(project, { throwIfNoEntry: false })?.isDirectory()) return;
  throw new ToolError(
    'NOT_FOUND',
    `The project ${project} is not a folder.`,
    'Correct --project, or "project" in config.json.',
  );
}
