import type { Passage } from './candidates.ts';

interface Prior {
  applies(passage: Passage): boolean;
  factor: number;
  /** A query with one of these words is asking for just this kind of passage. */
  unless: RegExp;
}

const inPath =
  (pattern: RegExp) =>
  ({ source }: Passage): boolean =>
    pattern.test(source);

const IMPORT_LINE =
  /^\s*(import\b|from \S+ import\b|export (type )?(\*|\{)|use |using |package |#include|['"]use |(var|let|const) .*\brequire\(|\} from |(type )?[\w$]+( as [\w$]+)?,?$)/;

function onlyImports({ content, symbols }: Passage): boolean {
  const lines = content.split('\n').filter((line) => /^\s*[\w#'"}]/.test(line));
  return (
    !symbols &&
    lines.length > 0 &&
    lines.filter((line) => IMPORT_LINE.test(line)).length >= lines.length * 0.7
  );
}

/** Passages that repeat the words of an implementation without being it. */
const PRIORS: Prior[] = [
  {
    applies: ({ type }) => type === 'test',
    factor: 0.3,
    unless: /\b(tests?|tested|specs?|fixtures?|mocks?)\b/i,
  },
  { applies: ({ type }) => type === 'example', factor: 0.6, unless: /\b(examples?|demos?|samples?)\b/i },
  {
    applies: ({ type }) => type === 'release' || type === 'ticket' || type === 'blog',
    factor: 0.7,
    unless: /\b(releases?d?|changelog|versions?|issues?|tickets?|bugs?|blog)\b/i,
  },
  { applies: inPath(/(^|\/)(bench|benchmarks?)\/|\.bench\./i), factor: 0.4, unless: /\bbench/i },
  {
    applies: inPath(/(^|[/._-])(legacy|deprecated|compat|vendor(ed)?|third[-_]party|generated|dist)[/._-]/i),
    factor: 0.6,
    unless: /\b(legacy|deprecat|compat|vendor|generated|dist\b)/i,
  },
  { applies: inPath(/\.d\.[cm]?ts$|\.pyi$/), factor: 0.7, unless: /\b(types?|typings?|declarations?)\b/i },
  {
    applies: inPath(/\.(json|csv|tsv|xml|po)$/i),
    factor: 0.7,
    unless: /\b(json|csv|xml|config|settings?|translat)/i,
  },
  {
    applies: (passage) => passage.type !== 'guide' && onlyImports(passage),
    factor: 0.6,
    unless: /\b(im|ex)ports?\b/i,
  },
];

const VERSION_FOLDER = /^((?:.*\/)?)v(\d+)\//;

/** Where `v1/` and `v2/` lie side by side and both match, the later is the code in use. */
function superseded(candidates: Passage[]): Prior {
  const latest = new Map<string, number>();
  const versionOf = ({ source }: Passage): [parent: string, version: number] => {
    const [, parent, version] = VERSION_FOLDER.exec(source) ?? [];
    return [parent ?? source, Number(version ?? 0)];
  };
  for (const [parent, version] of candidates.map(versionOf)) {
    latest.set(parent, Math.max(version, latest.get(parent) ?? 0));
  }
  const applies = (passage: Passage): boolean => {
    const [parent, version] = versionOf(passage);
    return version !== latest.get(parent);
  };
  return { applies, factor: 0.6, unless: /\b(v\d+|legacy|old(er)?|previous)\b/i };
}

/** How likely a passage of its kind is what the query is after, from 0 to 1. */
export function priorFor(query: string, candidates: Passage[]): (passage: Passage) => number {
  const priors = [...PRIORS, superseded(candidates)].filter(({ unless }) => !unless.test(query));
  return (passage) =>
    priors.reduce((product, prior) => product * (prior.applies(passage) ? prior.factor : 1), 1);
}
