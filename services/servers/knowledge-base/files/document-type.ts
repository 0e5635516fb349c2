export type DocumentType = 'src' | 'guide' | 'test' | 'example' | 'ticket' | 'release' | 'blog';

const PROSE = /\.(md|mdx|markdown|rst|adoc|txt)$|(^|\/)(readme|licen[cs]e|change(log|s)|news)$/i;
const TEST =
  /(^|\/)(tests?|__tests__|__mocks__|spec|e2e|cypress|testdata|(__)?fixtures(__)?)\/|[._-](test|spec|cy)\.\w+$|(^|\/)(test_[^/]*|conftest)\.py$/i;
const TEST_CLASS = /[a-z]Tests?\.(java|kt|cs|php|swift)$/;
const EXAMPLE = /(^|\/)(_?examples?|demos?|samples?|playgrounds?)\/|\.stories\.\w+$/i;
/** Java packages are folders, and the package `com.example` does not mark example code. */
const PACKAGE_PATH = /\/(com|org|net|io)\/example\//;

const PROSE_TYPES: [RegExp, DocumentType][] = [
  [/(^|\/)(issues?|issue[-_]archive|tickets?|pulls)\//i, 'ticket'],
  [/(^|\/)(releases?|release[-_]?notes|changelogs?)\//i, 'release'],
  [/(^|\/)(change(log|s)|history|news|releases|release[-_]?notes)(\.\w+)?$/i, 'release'],
  [/(^|\/)(blogs?|_?posts)\//i, 'blog'],
];

export function isProse(source: string): boolean {
  return PROSE.test(source);
}

export function documentType(source: string): DocumentType {
  if (isProse(source)) return PROSE_TYPES.find(([pattern]) => pattern.test(source))?.[1] ?? 'guide';
  if (TEST.test(source) || TEST_CLASS.test(source)) return 'test';
  return EXAMPLE.test(source.replace(PACKAGE_PATH, '/')) ? 'example' : 'src';
}
