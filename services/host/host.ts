import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeFileSync } from 'atomically';
import { Bridge } from '../apps/bridge/bridge.ts';
import { watchPasswordFields } from '../apps/bridge/password-fields.ts';
import { Notes } from '../apps/notes/notes.ts';
import { ServerLogs } from '../apps/server-logs/server-logs.ts';
import { Sources } from '../apps/sources/sources.ts';
import { Timeline } from '../apps/timeline/timeline.ts';
import { Cleanup } from '../base/async/cleanup.ts';
import { isFolder, requireProject } from '../base/files/folders.ts';
import { openHome } from '../base/home.ts';
import { HOST_PROTOCOL, type HostFile, hostFilePath, readHostFile } from '../base/host-file.ts';
import type { Notice } from '../base/notice.ts';
import { VERSION } from '../base/package.ts';
import { tryLock } from '../base/process-lock.ts';
import { ToolError } from '../base/tool-error.ts';
import { Agents } from '../core/agents/agents.ts';
import { Credentials } from '../core/agents/credentials.ts';
import { Pauses } from '../core/agents/pauses.ts';
import { Journal } from '../core/journal/journal.ts';
import { Approvals } from '../core/pipeline/approvals.ts';
import { Gate } from '../core/pipeline/gate.ts';
import { Pipeline } from '../core/pipeline/pipeline.ts';
import { Objections } from '../core/policy/objections.ts';
import { Policy } from '../core/policy/policy.ts';
import { Secrets } from '../core/secrets/secrets.ts';
import { type Flags, Settings } from '../core/settings/settings.ts';
import { Models } from '../data/models/models.ts';
import { Storage } from '../data/store/storage.ts';
import type { Backend } from '../servers/browser/backend.ts';
import type { HostContext } from './context.ts';
import { openLog } from './log.ts';
import { createServers, type Servers } from './servers.ts';
import type { Exposure } from './transports/exposure.ts';
import { startHttpServer } from './transports/http-server.ts';

export interface HostOptions {
  home?: string;
  flags?: Flags;
  /** Where pages open. By default, in a headless Chromium. */
  browser?: Backend;
  exposure?: Exposure;
  notices?: Notice[];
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
  { home: folder, flags = {}, browser, exposure, notices: earlier = [], onStopped }: HostOptions,
  cleanup: Cleanup,
): Promise<Host> {
  const home = openHome(folder);
  const settings = new Settings(home, flags);
  const notices = [...earlier, ...checkProject(settings)];
  cleanup.add(await claim(home));

  const secrets = new Secrets(settings);
  // On SIGXFSZ, the exit handler of `atomically` would end the process. With this listener, a write
  // past the file size limit only fails, as in plain Node.
  const carryOn = (): void => undefined;
  process.on('SIGXFSZ', carryOn);
  cleanup.add(() => process.off('SIGXFSZ', carryOn));

  const logFile = openLog(home, secrets);
  const { log } = logFile;
  cleanup.add(() => logFile.close());
  const journal = await Journal.open(home, log, secrets);
  cleanup.add(() => journal.close());
  const timeline = new Timeline(home, journal, secrets);
  cleanup.add(() => timeline.close());

  const credentials = new Credentials(home, exposure?.token);
  secrets.remember(credentials.hostToken);
  const agents = new Agents(credentials, new Pauses(home, log));
  const approvals = new Approvals(settings);
  const policy = new Policy(settings, agents);
  const gate = new Gate(policy, approvals, secrets, new Objections(home, log));
  const pipeline = new Pipeline({ settings, agents, gate, policy, secrets, journal, log });
  const bridge = new Bridge(settings, credentials, log);
  const sources = new Sources();
  bridge.sessions.on('connected', (session) => sources.follow(session));
  cleanup.add(() => sources.close());
  const models = new Models(home, settings);
  cleanup.add(() => models.close());
  const storage = new Storage(home, settings, models);
  cleanup.add(() => storage.close());
  const context = {
    home,
    exposure,
    settings,
    credentials,
    log,
    agents,
    policy,
    secrets,
    approvals,
    journal,
    timeline,
    models,
    storage,
    pipeline,
    bridge,
    sources,
    notes: new Notes(),
    notices,
    serverLogs: new ServerLogs(),
  };
  watchPasswordFields(bridge.sessions, secrets);
  bridge.console.on('line', (line) => timeline.addConsoleLine(line, bridge.console.tabOf(line.sessionId)));
  cleanup.add(() => bridge.stop());

  const servers = createServers(context, browser);
  for (const server of Object.values(servers)) {
    pipeline.add(server);
    cleanup.add(() => server.close?.());
  }

  let closed: Promise<void> | undefined;
  const close = (): Promise<void> =>
    (closed ??= cleanup.run((error) => log.error({ err: error }, 'A part failed to close')).then(onStopped));
  const http = await startHttpServer(context, close);
  cleanup.add(() => http.close());
  cleanup.add(() => pipeline.close());
  // The bridge comes second, so that it is the one to move if both want the same port.
  await bridge.start({ canMove: true });
  if (bridge.notice) notices.push(bridge.notice);
  for (const { problem } of notices) log.warn(problem);

  const address: HostFile = {
    pid: process.pid,
    version: VERSION,
    protocol: HOST_PROTOCOL,
    mcpUrl: `${http.origin}/mcp`,
    bridgeUrl: bridge.url,
    token: credentials.hostToken,
    deny: flags.deny,
  };
  writeFileSync(hostFilePath(home), `${JSON.stringify(address, null, 2)}\n`, { mode: 0o600, fsync: false });
  cleanup.add(() => rmSync(hostFilePath(home), { force: true }));
  log.info({ version: VERSION, mcpUrl: address.mcpUrl, bridgeUrl: address.bridgeUrl }, 'Started');

  return { ...context, address, servers, close };
}

async function claim(home: string): Promise<() => void> {
  // Another process may hold the lock for an instant, only to see whether it is free.
  const release = (await tryLock(home, 'host')) ?? (await sleep(100).then(() => tryLock(home, 'host')));
  if (release) return release;
  const pid = readHostFile(home)?.pid;
  throw new ToolError(
    'CONFLICT',
    `Sightline is already running${pid ? ` (process ${pid})` : ''} on ${home}.`,
    'End it with "sightline stop", or give this one another SIGHTLINE_HOME.',
  );
}

/** A folder in the settings may be deleted at any time, which must not lock out the agents that name their own. */
function checkProject({ current: { project }, flags }: Settings): Notice[] {
  if (flags.project !== undefined) requireProject(project, 'Correct --project.');
  if (isFolder(project)) return [];
  const problem = `The project ${project} is not a folder, so an agent that names none has no project.`;
  return [{ problem, remedy: 'Correct "project" in config.json.' }];
}
