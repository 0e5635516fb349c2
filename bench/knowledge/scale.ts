import { setTimeout as sleep } from 'node:timers/promises';
import { serve, tempFolder } from '../../services/testing/host.ts';
import { bagOfWords, startModelServer } from '../../services/testing/models.ts';
import { ratioRow, type Row } from '../support/row.ts';
import { median, timed } from '../support/statistics.ts';
import { type Knowledge, knowledgeOf } from './client.ts';
import { addFiles, corpus } from './corpus.ts';

const WIDTH = 384;
/** Long enough for the store's own compaction to begin and end. */
const UPKEEP_MS = 15_000;
const ROUNDS = 5;
const QUERIES = [
  'how is the configuration file loaded and merged',
  'parse a date from a string',
  'where are event listeners removed',
  'retry a failed request with a timeout',
  'render the component tree',
  'validate the options and throw an error',
  'createElement',
  'sourceMappingURL',
  'cache invalidation',
  'convert a buffer to a stream',
  'resolve a module path',
  'sort the records of a store by a field',
];

/** Two projects of real code in one host, searched in turn, so that both meet the same noise. */
export async function scale(): Promise<Row[]> {
  // The real model would need an hour for this many. A search does the same work on these, which are as wide.
  const endpoint = await startModelServer();
  endpoint.embed = (text) => {
    endpoint.requests.length = 0;
    return bagOfWords(text, WIDTH).map(Math.floor);
  };
  const projects = [tempFolder(), tempFolder()] as const;
  const hosts = [
    { mode: 'keyword-only', config: {} },
    {
      mode: 'fused',
      config: { embeddings: { provider: 'openai', url: endpoint.url, model: 'hashed-words' } },
    },
  ];

  const rows: Row[] = [];
  try {
    for (const { mode, config } of hosts) {
      const host = await serve({ config });
      try {
        const [small, large] = [knowledgeOf(host, projects[0]), knowledgeOf(host, projects[1])];
        await grow(small, projects[0], 10_000);
        await grow(large, projects[1], 100_000);
        if (mode === 'fused')
          for (const call of [small, large]) await call('manage_knowledge_base', { action: 'embed' });
        await sleep(UPKEEP_MS);
        const figure = `Query at 100,000 chunks, p50, against 10,000, ${mode}`;
        rows.push(ratioRow(figure, ...(await compare(large, small)), 'ms', 3));
      } finally {
        await host.close();
      }
    }
  } finally {
    await endpoint.close();
  }
  return rows;
}

async function grow(call: Knowledge, project: string, wanted: number): Promise<void> {
  const files = corpus();
  for (;;) {
    const { chunks = 0 } = await call('manage_knowledge_base', { action: 'sync' });
    if (chunks >= wanted) return;
    addFiles(files, Math.ceil((wanted - chunks) / 20) + 5, project);
  }
}

async function compare(large: Knowledge, small: Knowledge): Promise<[number, number]> {
  const samples: [number[], number[]] = [[], []];
  for (let round = 0; round <= ROUNDS; round++) {
    for (const query of QUERIES) {
      for (const [index, call] of [large, small].entries()) {
        const time = await timed(() => call('query_documents', { query }));
        if (round > 0) samples[index]?.push(time);
      }
    }
  }
  return [median(samples[0]), median(samples[1])];
}
