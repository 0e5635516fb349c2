import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../services/base/package.ts';
import { serve, tempFolder } from '../../services/testing/host.ts';
import { WITH_MODEL } from '../../services/testing/models.ts';
import { type Half, HALVES, mean, ndcg } from '../support/relevance.ts';
import type { Row } from '../support/row.ts';
import { knowledgeOf } from './client.ts';

type Target = string | { path: string; start_line?: number; end_line?: number };

interface Repository {
  name: string;
  npm: string;
  benchmark_root: string;
  queries: { query: string; relevant: Target[]; secondary?: Target[]; half?: Half }[];
}

interface Hit {
  path: string;
  startLine: number;
  endLine: number;
}

interface Score {
  repository: string;
  half?: Half;
  value: number;
}

const TARGET = 0.9;
const CUTOFF = 10;

export async function codeSearch(data?: string): Promise<Row[]> {
  return [...(await ownRows()), ...(await sembleRows(data))];
}

/** On the model-labelled queries beside this file. Vectors must add to what keywords find. */
async function ownRows(): Promise<Row[]> {
  const { keywords, fused } = await scoreBothWays(new URL('queries.json', import.meta.url));
  return HALVES.map((half) => {
    const meanOf = (scores: Score[]): number => meanValue(scores.filter((score) => score.half === half));
    return {
      figure: `Own code queries, NDCG@10, ${half} half, fused`,
      measured: meanOf(fused).toFixed(3),
      target: `above keywords alone (${meanOf(keywords).toFixed(3)})`,
      met: meanOf(fused) > meanOf(keywords),
    };
  });
}

/** On queries in the format of MinishLab/semble's benchmark, in `DIR/code-search/queries.json`. */
async function sembleRows(data?: string): Promise<Row[]> {
  const target = `at least ${TARGET}`;
  if (!data) return [{ figure: 'Code search, NDCG@10', measured: 'needs --data DIR', target, met: false }];
  const byMode = await scoreBothWays(join(data, 'code-search', 'queries.json'));
  return Object.entries(byMode).map(([mode, scores]) => {
    const each = [...new Set(scores.map(({ repository }) => repository))].map(
      (name) => `${name} ${meanValue(scores.filter(({ repository }) => repository === name)).toFixed(3)}`,
    );
    const overall = meanValue(scores);
    const measured = `${overall.toFixed(3)} (${each.join(', ')})`;
    return { figure: `Code search, NDCG@10, ${mode}`, measured, target, met: overall >= TARGET };
  });
}

async function scoreBothWays(file: string | URL): Promise<Record<'keywords' | 'fused', Score[]>> {
  const repositories = JSON.parse(readFileSync(file, 'utf8')) as Repository[];
  const scoreAll = async (fused: boolean): Promise<Score[]> => {
    const host = await serve({ config: fused ? WITH_MODEL : {} });
    try {
      const scores: Score[] = [];
      for (const repository of repositories) scores.push(...(await scoreQueries(host, repository, fused)));
      return scores;
    } finally {
      await host.close();
    }
  };
  return { keywords: await scoreAll(false), fused: await scoreAll(true) };
}

async function scoreQueries(host: Parameters<typeof knowledgeOf>[0], repository: Repository, fused: boolean) {
  const { name, benchmark_root: root, queries } = repository;
  const project = tempFolder();
  cpSync(join(unpacked(repository), root), project, { recursive: true });
  const call = knowledgeOf(host, project);
  await call('manage_knowledge_base', { action: fused ? 'embed' : 'sync' });

  const scores: Score[] = [];
  for (const { query, relevant, secondary = [], half } of queries) {
    const { results, mode, note } = await call('query_documents', { query, limit: CUTOFF });
    if (fused && mode !== 'hybrid') throw new Error(note);
    const hits = results.map((result) => ({ ...result, path: join(root, result.source) }));
    const ranks = [...relevant, ...secondary].map((target) => rankOf(target, hits));
    scores.push({ repository: name, half, value: ndcg(ranks) });
  }
  return scores;
}

/** A target counts at the first result that overlaps it. */
function rankOf(target: Target, hits: Hit[]): number {
  const {
    path,
    start_line: start = 0,
    end_line: end = Infinity,
  } = typeof target === 'string' ? { path: target } : target;
  return hits.findIndex((hit) => hit.path === join(path) && hit.endLine >= start && hit.startLine <= end);
}

function meanValue(scores: Score[]): number {
  return mean(scores.map(({ value }) => value));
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
