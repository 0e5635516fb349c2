import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { ApiClient } from '../../services/remote/api-client.ts';
import { grammarOf } from '../../services/servers/knowledge-base/chunking/languages.ts';
import { withTree } from '../../services/servers/knowledge-base/chunking/parser.ts';
import { serve, tempFolder } from '../../services/testing/host.ts';
import { WITH_MODEL } from '../../services/testing/models.ts';
import { connectApp } from '../../services/testing/scripted-app.ts';
import { ratioRow, type Row } from '../support/row.ts';
import { median, percentile, timed } from '../support/statistics.ts';
import { knowledgeOf } from './client.ts';
import { addFiles, corpus } from './corpus.ts';

const FILES = 5000;
/** Reads sent back to back would crowd into the calm moments, and hide the stalls. */
const READ_GAP_MS = 10;
const READING_MS = 5000;

/** With the real model, whose embedding begins during the sync. */
export async function indexing(): Promise<Row[]> {
  const project = tempFolder();
  const paths = addFiles(corpus(), FILES, project);
  const parsing = await timed(async () => {
    for (const path of paths)
      await withTree(grammarOf(path) ?? 'javascript', readFileSync(path, 'utf8'), () => true);
  });

  const host = await serve({ config: WITH_MODEL });
  const app = await connectApp(host);
  try {
    const call = knowledgeOf(host, project);
    const sync = (): Promise<number> => timed(() => call('manage_knowledge_base', { action: 'sync' }));
    const api = new ApiClient(host.address, { agent: 'reader', project });
    const read = () =>
      api.call('neural-link', 'get_instance_properties', { id: 'button', properties: ['id'] });

    await readUntil(read, sleep(READING_MS));
    const idle = await readUntil(read, sleep(READING_MS));
    const first = sync();
    const whileSyncing = await readUntil(read, first);
    const whileEmbedding = await readUntil(read, sleep(READING_MS));
    const unchanged = median([await sync(), await sync(), await sync()]);
    return [
      ratioRow('5,000 files: keyword search ready, against parsing them', await first, parsing, 'ms', 5),
      ratioRow('5,000 files: a sync with no change, against the first', unchanged, await first, 'ms', 0.1),
      ratioRow('Neural Link reads while indexing, p95, against idle', whileSyncing, idle, 'ms', 3),
      ratioRow('Neural Link reads while embedding, p95, against idle', whileEmbedding, idle, 'ms', 3),
    ];
  } finally {
    app.close();
    await host.close();
  }
}

/** The 95th percentile of the reads made until `end` settles. */
async function readUntil(read: () => Promise<unknown>, end: Promise<unknown>): Promise<number> {
  const ended = end.then(() => true);
  const samples: number[] = [];
  do samples.push(await timed(read));
  while (!(await Promise.race([ended, sleep(READ_GAP_MS, false)])));
  return percentile(samples, 95);
}
