import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasCode } from './errors.ts';
import { isRecord, tryParseJson } from './json/json.ts';

/** Rises when a shim or command of one version can no longer talk to a host of another. */
export const HOST_PROTOCOL = 1;

/** `host.json`: how to reach the running host. */
export interface HostFile {
  pid: number;
  version: string;
  protocol: number;
  mcpUrl: string;
  bridgeUrl: string;
  token: string;
  /** Its `--deny`, which a shim passes on to any host that it starts in this one's place. */
  deny?: string[];
}

export function hostFilePath(home: string): string {
  return join(home, 'host.json');
}

/** Undefined if there is none, or if the host that wrote it was killed. */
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
