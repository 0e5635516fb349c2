import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasCode } from './errors.ts';
import { isRecord, tryParseJson } from './json/json.ts';

/** Raise this when a shim or command of one version can no longer talk to a host of another. */
export const HOST_PROTOCOL = 1;

/** `host.json`: how to reach the running host. */
export interface HostFile {
  pid: number;
  version: string;
  protocol: number;
  mcpUrl: string;
  bridgeUrl: string;
  token: string;
  /** The host's `--deny` flags. A shim passes them on to any host that it starts in this one's place. */
  deny?: string[];
}

export function hostFilePath(home: string): string {
  return join(home, 'host.json');
}

/** Returns undefined if there is no `host.json`, or if the host that wrote it is no longer running. */
export function readHostFile(home: string): HostFile | undefined {
  try {
    const content = tryParseJson(readFileSync(hostFilePath(home), 'utf8'));
    const isLive = isRecord(content) && typeof content.pid === 'number' && isRunning(content.pid);
    return isLive ? (content as unknown as HostFile) : undefined;
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return undefined;
    throw error;
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
