import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../services/host/package.ts';
import { serve, tempFolder } from '../../services/testing/host.ts';
import { WITH_MODEL } from '../../services/testing/models.ts';
import type { Row } from '../support/row.ts';
import { knowledgeOf } from './client.ts';

type Target = string | { path: string; start_line?: number; end_line?: number };

interface Repository {
  name: string;
  npm: string;
  benchmark_root: string;
  queries: { query: string; relevant: Target[]; secondary: Target[] }[];
}

interface Hit {
  path: string;
  startLine: number;
  endLine: number;
}

const TARGET = 0.85;
const CUTOFF = 10;
const MODES = { 'keyword-only': {}, fused: WITH_MODEL };

/** On queries in the format of MinishLab/semble's benchmark, in `DIR/code-search/queries.json`. */
export async function codeSearch(data?: string): Promise<Row[]> {
  const target = `at least ${TARGET}`;
  if (!data) return [{ figure: 'Code search, NDCG@10', measured: 'needs --data DIR', target, met: false }];
  const file = join(data, 'code-search', 'queries.json');
  const repositories = JSON.parse(readFileSync(file, 'utf8')) as Repository[];

  const rows: Row[] = [];
  for (const [mode, config] of Object.entries(MODES)) {
    const host = await serve({ config });
    try {
      const scores = new Map<string, number[]>();
      for (const repository of repositories) {
        scores.set(repository.name, await scoreQueries(host, repository, mode === 'fused'));
      }
      const overall = mean([...scores.values()].flat());
      const each = [...scores].map(([name, own]) => `${name} ${mean(own).toFixed(3)}`);
      const measured = `${overall.toFixed(3)} (${each.join(', ')})`;
      rows.push({ figure: `Code search, NDCG@10, ${mode}`, measured, target, met: overall >= TARGET });
    } finally {
      await host.close();
    }
  }
  return rows;
}

async function scoreQueries(host: Parameters<typeof knowledgeOf>[0], repository: Repository, fused: boolean) {
  const { benchmark_root: root, queries } = repository;
  const project = tempFolder();
  cpSync(join(unpacked(repository), root), project, { recursive: true });
  const call = knowledgeOf(host, project);
  await call('manage_knowledge_base', { action: fused ? 'embed' : 'sync' });

  const scores: number[] = [];
  for (const { query, relevant, secondary } of queries) {
    const { results, mode, note } = await call('query_documents', { query, limit: CUTOFF });
    if (fused && mode !== 'hybrid') throw new Error(note);
    const hits = results.map((result) => ({ ...result, path: join(root, result.source) }));
    scores.push(ndcg(hits, [...relevant, ...secondary]));
  }
  return scores;
}

/** Gain is binary, and each target counts at the first result that overlaps it. */
function ndcg(hits: Hit[], targets: Target[]): number {
  const ranks = targets.map((target) => {
    const {
      path,
      start_line: start = 0,
      end_line: end = Infinity,
    } = typeof target === 'string' ? { path: target } : target;
    return hits.findIndex((hit) => hit.path === join(path) && hit.endLine >= start && hit.startLine <= end);
  });
  const gain = (places: number[]): number => places.reduce((sum, place) => sum + 1 / Math.log2(place + 2), 0);
  return gain([...new Set(ranks)].filter((rank) => rank >= 0)) / gain(targets.map((_, place) => place));
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Fetches the package once. */
function unpacked({ npm }: Repository): string {
  const cwd = join(PACKAGE_ROOT, '.cache', 'code-search', npm.replace(/[^\w.@-]/g, '-'));
  if (!existsSync(join(cwd, 'package'))) {
    mkdirSync(cwd, { recursive: true });
    const archive = execFileSync('npm', ['pack', '--silent', '--ignore-scripts', npm], {
      cwd,
      encoding: 'utf8',
    });
    execFileSync('tar', ['xzf', archive.trim()], { cwd });
  }
  return join(cwd, 'package');
}
