import pTimeout from 'p-timeout';
import { ToolError } from '../../base/tool-error.ts';
import type { Result } from '../../core/catalog/operations.ts';
import type { Call } from '../../core/pipeline/call.ts';
import type { MemoryCore } from './memory-core.ts';
import type { Kind } from './tables.ts';

const PATIENCE_MS = 5000;

export async function healthcheck(
  core: MemoryCore,
  call: Call,
): Promise<Result<'memory-core', 'healthcheck'>> {
  const { storage, models } = core.host;
  const failures: string[] = [];
  const contents = await pTimeout(countContents(core, call), {
    milliseconds: PATIENCE_MS,
    signal: call.signal,
  }).catch((error: unknown) => {
    failures.push(
      error instanceof ToolError ? `${error.message} ${error.hint}` : 'The store has not answered yet.',
    );
  });
  const { repository, ...counts } = contents ?? { repository: undefined };
  const { status, running, pendingEmbeddings, embeddings, ...health } = storage.health('memory-core');
  const problems = [...new Set([...failures, ...health.problems])];
  return {
    status: failures.length > 0 ? 'unhealthy' : status,
    timestamp: new Date().toISOString(),
    session: { currentId: core.sessionOf(call) },
    repository,
    database: { running, location: storage.locationOf({ shared: true }), ...counts },
    pendingEmbeddings,
    embeddings,
    features: { summarization: models.chat.model !== undefined },
    ...(problems.length > 0 && { problems }),
  };
}

/** Opens only tables that exist, which also resumes any embedding that a restart cut short. */
async function countContents(core: MemoryCore, call: Call) {
  core.host.storage.requireRunning('memory-core');
  const archive = await core.archiveOf(call);
  const count = async (kind: Kind): Promise<number> => {
    if (!(await archive.exists(kind))) return 0;
    const collection = await archive.current(kind);
    // `count` reads only the manifest, so one row is read to detect unreadable data.
    await collection.select({ columns: ['id'], limit: 1 });
    return collection.count();
  };
  return { repository: archive.name, memories: await count('memories'), summaries: await count('summaries') };
}
