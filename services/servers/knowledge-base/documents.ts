import { clip } from '../../base/text/text.ts';
import { fitItems, NOTE_TOKENS } from '../../base/text/token-budget.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { Args, Result } from '../../core/catalog/operations.ts';
import { eq, oneOf } from '../../data/store/sql.ts';
import type { LocatedClass } from './class-hierarchy.ts';
import type { ProjectIndex } from './indexing/project-index.ts';
import type { ChunkRow } from './indexing/rows.ts';

type Document = Result<'knowledge-base', 'get_document_by_id'>;

const COLUMNS = ['id', 'source', 'type', 'name', 'ordinal', 'startLine', 'endLine', 'content'] as const;

function toDocument({
  id,
  content,
  ordinal,
  ...metadata
}: Pick<ChunkRow, (typeof COLUMNS)[number]>): Document {
  return { id, metadata, content };
}

export async function getDocument(index: ProjectIndex, id: string): Promise<Document> {
  const { chunks } = await index.tables();
  const [row] = await chunks.select({ where: eq('id', id), columns: COLUMNS });
  if (row) return toDocument(row);
  throw new ToolError(
    'NOT_FOUND',
    `The project has no document "${clip(id, 100)}".`,
    'An id changes with its text. Take a fresh one from query_documents or list_documents.',
  );
}

/**
 * LanceDB keeps rows in no order, so each file's chunk count is used to find the files on the page.
 */
export async function listDocuments(
  index: ProjectIndex,
  { limit, offset, source: wanted = '' }: Args<'knowledge-base', 'list_documents'>,
  maxTokens: number,
): Promise<Result<'knowledge-base', 'list_documents'>> {
  const path = wanted.replaceAll('\\', '/').replace(/^\.(\/|$)|\/$/g, '');
  const sources = [...index.files.keys()].filter((source) => !path || `${source}/`.startsWith(`${path}/`));
  const firstPlaces = new Map<string, number>();
  let total = 0;
  for (const source of sources.sort()) {
    const start = total;
    total += index.files.get(source)?.chunks ?? 0;
    if (total > offset && start < offset + limit) firstPlaces.set(source, start);
  }

  const { chunks } = await index.tables();
  const rows = await chunks.select({ where: oneOf('source', [...firstPlaces.keys()]), columns: COLUMNS });
  const page = rows
    .map((row) => ({ row, place: (firstPlaces.get(row.source) ?? 0) + row.ordinal }))
    .filter(({ place }) => place >= offset && place < offset + limit)
    .sort((a, b) => a.place - b.place)
    .map(({ row }) => toDocument(row));
  const documents = fitItems(page, maxTokens, NOTE_TOKENS);
  const end = offset + documents.length;
  return { count: documents.length, total, documents, nextOffset: end < total ? end : undefined };
}

export async function listClasses(index: ProjectIndex): Promise<LocatedClass[]> {
  const { files } = await index.tables();
  const rows = await files.select({ columns: ['id', 'classes'] });
  return rows
    .filter(({ classes }) => classes)
    .sort((a, b) => (a.id < b.id ? -1 : 1))
    .flatMap(({ id, classes }) =>
      (JSON.parse(classes) as LocatedClass[]).map((fact) => ({ ...fact, source: id })),
    );
}
