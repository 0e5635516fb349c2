import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { WITH_MODEL } from '../../services/testing/models.ts';
import { mean } from '../support/relevance.ts';
import type { Row } from '../support/row.ts';
import { type MemoryCall, untilEmbedded, withHost } from './host.ts';

/** LoCoMo, by Maharana and others (ACL 2024), CC BY-NC 4.0. */
interface Sample {
  conversation: Record<string, { dia_id: string; speaker: string; text: string; blip_caption?: string }[]>;
  qa: { question: string; evidence?: string[] }[];
}

const FIGURE = 'LoCoMo turn recall@10';
const TARGET = 0.9;
/** BM25 with each turn indexed with its neighbours. */
const BASELINE = 0.735;

export async function recallRows(flags: string[]): Promise<Row[]> {
  const samples = readSamples(flags);
  if (!samples) {
    return [
      {
        figure: FIGURE,
        measured: 'not run: no locomo*.json under --data DIR',
        target: `at least ${TARGET}`,
        met: false,
      },
    ];
  }
  const row = async (kind: string, config: object, target: number): Promise<Row> => {
    const recalls = await withHost(config, async ({ connect }) => {
      const all: number[] = [];
      for (const sample of samples) all.push(...(await recallsOf(sample, await connect())));
      return all;
    });
    const recall = mean(recalls);
    const measured = `${recall.toFixed(3)} (${recalls.length} questions)`;
    return { figure: `${FIGURE}, ${kind}`, measured, target: `at least ${target}`, met: recall >= target };
  };
  return [await row('keywords only', {}, BASELINE), await row('fused', WITH_MODEL, TARGET)];
}

function readSamples(flags: string[]): Sample[] | undefined {
  const { data } = parseArgs({ args: flags, options: { data: { type: 'string' } }, strict: false }).values;
  if (typeof data !== 'string') return undefined;
  const files = readdirSync(data, { recursive: true, encoding: 'utf8' });
  const file = files.find((path) => /^locomo.*\.json$/.test(basename(path)));
  return file ? (JSON.parse(readFileSync(join(data, file), 'utf8')) as Sample[]) : undefined;
}

/** For each question with usable evidence, the share of it that is among the first ten results. */
async function recallsOf({ conversation, qa }: Sample, call: MemoryCall): Promise<number[]> {
  const memoryIds = new Map<string, string>();
  for (const [sessionId, turns] of Object.entries(conversation)) {
    if (!/^session_\d+$/.test(sessionId)) continue;
    for (const { dia_id, speaker, text, blip_caption } of turns) {
      const response = `${speaker}: ${text}${blip_caption ? ` ${blip_caption}` : ''}`;
      memoryIds.set(dia_id, (await call('add_memory', { prompt: '', thought: '', response, sessionId })).id);
    }
  }
  await untilEmbedded(call);

  const recalls: number[] = [];
  for (const { question, evidence = [] } of qa) {
    const named = [...evidence.join(' ').matchAll(/D:?(\d+):(\d+)/g)];
    const wanted = new Set(
      named.flatMap(([, day, turn]) => memoryIds.get(`D${Number(day)}:${Number(turn)}`) ?? []),
    );
    if (wanted.size === 0) continue;
    const { results } = await call('query_raw_memories', { query: question, nResults: 10 });
    recalls.push(results.filter(({ id }) => wanted.has(id)).length / wanted.size);
  }
  return recalls;
}
