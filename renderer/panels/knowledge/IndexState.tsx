import { useCallback, useState } from 'react';
import type { SkipCause } from '../../../services/data/project/skips.ts';
import { type FeedValue, invoke } from '../../host.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { counted, visible } from '../../ui/format.ts';
import { Notice, Status, type Tone } from '../../ui/labels.tsx';
import { useLoaded } from '../../ui/useLoaded.ts';

type Index = FeedValue<'knowledge.state'>['indexes'][number];
type Store = FeedValue<'knowledge.state'>['store'];

const MAX_LISTED = 100;

const STATES: Record<Index['state'], [Tone, string]> = {
  current: ['ok', 'Up to date'],
  indexing: ['accent', 'Indexing'],
  behind: ['warn', 'Behind the files'],
  failed: ['danger', 'Failed'],
  deleted: ['neutral', 'Deleted'],
};

const CAUSES: Record<SkipCause, string> = {
  binary: 'Binary',
  minified: 'Minified',
  huge: 'Over 1 MB',
  secret: 'May hold secrets',
  symlink: 'Symbolic links',
  generated: 'Lock files and other generated files',
  notUtf8: 'Not UTF-8',
  unreadable: 'Could not be read',
};

export function IndexState({ index, isStored, store }: { index?: Index; isStored: boolean; store: Store }) {
  const [skippedOf, showSkippedOf] = useState<string>();
  const [tone, label] = index
    ? STATES[index.state]
    : (['neutral', isStored ? 'Not opened yet' : 'Not indexed'] as const);
  const skipped = Object.values(index?.skipped ?? {}).reduce((sum, count) => sum + count, 0);
  const problems = new Set([index?.problem, ...store.problems].filter((problem) => problem !== undefined));
  if (!store.running) problems.add('An agent has stopped the store.');

  return (
    <section className="stack knowledge-state" aria-label="Index">
      <div className="row wrap">
        <Status tone={tone}>{label}</Status>
        {index && index.state !== 'deleted' && (
          <span className="numeric">
            {counted(index.files, 'file')}, {counted(index.chunks, 'passage')}
          </span>
        )}
        {skipped > 0 && (
          <Button variant="ghost" onClick={() => showSkippedOf(index?.project)}>
            {skipped} skipped
          </Button>
        )}
        {index?.progress && (
          <progress aria-label="Files read" value={index.progress.done} max={index.progress.total} />
        )}
        <span className="grow" />
        <span className="muted truncate">{describeEmbeddings(store)}</span>
      </div>
      {[...problems].map((problem) => (
        <Notice key={problem} tone="danger">
          {problem}
        </Notice>
      ))}
      {skippedOf && <SkippedFiles project={skippedOf} onClose={() => showSkippedOf(undefined)} />}
    </section>
  );
}

function describeEmbeddings({
  embeddings: { state, model = '', progress = 0 },
  pendingEmbeddings,
}: Store): string {
  if (state === 'off') return 'Keywords only: no embedding model is set';
  if (state === 'downloading') return `Downloading ${model}, ${progress}%`;
  return pendingEmbeddings > 0 ? `${counted(pendingEmbeddings, 'passage')} to embed with ${model}` : model;
}

function SkippedFiles({ project, onClose }: { project: string; onClose: () => void }) {
  const { value: causes = [] } = useLoaded(
    useCallback(() => invoke('knowledge.skippedFiles', project), [project]),
  );
  return (
    <Dialog label="Skipped files" onClose={onClose}>
      <div className="stack padded knowledge-skipped" tabIndex={0}>
        {causes.map(([cause, sources]) => (
          <section key={cause}>
            <h3>
              {CAUSES[cause]} ({sources.length})
            </h3>
            <ul className="mono muted prose">
              {sources.slice(0, MAX_LISTED).map((source) => (
                <li key={source}>{visible(source)}</li>
              ))}
              {sources.length > MAX_LISTED && <li>and {sources.length - MAX_LISTED} more</li>}
            </ul>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
