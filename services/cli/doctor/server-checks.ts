import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { whyNoProject } from '../../base/files/folders.ts';
import type { HostFile } from '../../base/host-file.ts';
import { stopListening } from '../../base/net/listen.ts';
import { ToolError } from '../../base/tool-error.ts';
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
  repository?: string;
  tokenSource?: string;
}

/** One harmless call that makes each server do its real work. */
export function serverChecks(host: HostFile, url?: string): Record<string, Check> {
  const client = doctorClient(host);
  return {
    Browser: (signal) => checkBrowser(client, signal),
    ...(url !== undefined && { Page: (signal: AbortSignal) => checkPage(client, url, signal) }),
    async Scripts(signal) {
      await client.call('host', 'run_script', { code: 'return tools.healthcheck({})' }, signal);
      return ok('A script ran, and called a tool.');
    },
    Embeddings: (signal) => checkModel(client, 'embeddings', 'Searches use keywords only.', signal),
    'Chat model': (signal) =>
      checkModel(client, 'chat', 'Summaries and answers quote their sources.', signal),
    async Memory(signal) {
      await client.call('memory-core', 'get_all_summaries', { limit: 1 }, signal);
      return healthOf(client, 'memory-core', () => 'Its store was read.', signal);
    },
    'Knowledge base'(signal) {
      const problem = whyNoProject(process.cwd());
      if (problem) return note(problem, "Run this in the project's folder.");
      return healthOf(client, 'knowledge-base', () => `It can index ${process.cwd()}.`, signal);
    },
    GitHub: (signal) =>
      healthOf(
        client,
        'github-workflow',
        ({ repository = '', tokenSource = '' }) => `Read ${repository} with the token from ${tokenSource}.`,
        signal,
      ),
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

async function checkPage(client: ApiClient, url: string, signal: AbortSignal): Promise<Finding> {
  const page = (await client.call('browser', 'open_page', { url }, signal)) as Result<'browser', 'open_page'>;
  await client.call('browser', 'close_page', { pageId: page.pageId }, signal);
  if (page.dialog)
    return note(page.dialog.message, 'Answer it in the Browser panel when an agent opens the page.');
  if (page.status)
    throw new ToolError('APP_ERROR', `${page.url} answered ${page.status}.`, 'Check its server.');
  return page.note ? note(page.note) : ok(`Opened ${page.url}`);
}

async function checkModel(
  client: ApiClient,
  kind: 'embeddings' | 'chat',
  without: string,
  signal: AbortSignal,
): Promise<Finding> {
  try {
    const { model } = await client.tryModel(kind, signal);
    return model === undefined ? note(`None is set. ${without}`) : ok(`${model} answered.`);
  } catch (error) {
    if (!signal.aborted) throw error;
    throw new ToolError(
      'TIMEOUT',
      'The model has not answered yet.',
      'If it is still downloading, run this again later.',
    );
  }
}

async function healthOf(
  client: ApiClient,
  server: string,
  describe: (health: Health) => string,
  signal: AbortSignal,
): Promise<Finding> {
  const health = (await client.call(server, 'healthcheck', {}, signal)) as Health;
  const { status, problem, problems = [problem], hint, configured = true } = health;
  if (status === 'healthy') return ok(describe(health));
  const finding = note(
    problems.join(' ') || `It is ${status}.`,
    hint ?? `"sightline call ${server}/healthcheck" says more.`,
  );
  // GitHub is optional, so an unhealthy server fails the check only if it is configured.
  return status === 'unhealthy' && configured ? { ...finding, state: 'failed' } : finding;
}
