import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { HostFile } from '../../base/host-file.ts';
import { stopListening } from '../../base/net/listen.ts';
import type { Result } from '../../core/catalog/operations.ts';
import type { ApiClient } from '../../remote/api-client.ts';
import { doctorClient } from './connection-checks.ts';
import { type Check, type Finding, note, ok } from './finding.ts';

interface Health {
  status: string;
  problem?: string;
  problems?: string[];
  hint?: string;
  configured?: boolean;
}

/** One harmless call that makes each server do its real work. */
export function serverChecks(host: HostFile): Record<string, Check> {
  const client = doctorClient(host);
  return {
    Browser: (signal) => checkBrowser(client, signal),
    async Scripts(signal) {
      await client.call('host', 'run_script', { code: 'return tools.healthcheck({})' }, signal);
      return ok('A script ran, and called a tool.');
    },
    async Memory(signal) {
      await client.call('memory-core', 'get_all_summaries', { limit: 1 }, signal);
      return healthOf(client, 'memory-core', signal);
    },
    'Knowledge base': (signal) => healthOf(client, 'knowledge-base', signal),
    GitHub: (signal) => healthOf(client, 'github-workflow', signal),
  };
}

async function checkBrowser(client: ApiClient, signal: AbortSignal): Promise<Finding> {
  const site = createServer((_, response) => {
    response.setHeader('content-type', 'text/html').end('<title>Doctor</title><button>Try</button>');
  });
  await once(site.listen(0, '127.0.0.1'), 'listening');
  try {
    const url = `http://127.0.0.1:${(site.address() as AddressInfo).port}/`;
    const { pageId } = (await client.call('browser', 'open_page', { url }, signal)) as Result<
      'browser',
      'open_page'
    >;
    try {
      await client.call('browser', 'click', { pageId, target: { role: 'button' } }, signal);
    } finally {
      await client.call('browser', 'close_page', { pageId }, signal);
    }
    return ok('Opened a page, and clicked in it.');
  } finally {
    await stopListening(site);
  }
}

async function healthOf(client: ApiClient, server: string, signal: AbortSignal): Promise<Finding> {
  const health = (await client.call(server, 'healthcheck', {}, signal)) as Health;
  const { status, problem, problems = [problem], hint, configured = true } = health;
  if (status === 'healthy') return ok('Healthy.');
  const finding = note(
    problems.join(' ') || `It is ${status}.`,
    hint ?? `"sightline call ${server}/healthcheck" says more.`,
  );
  // GitHub is optional, so an unhealthy server fails the check only if it is configured.
  return status === 'unhealthy' && configured ? { ...finding, state: 'failed' } : finding;
}
