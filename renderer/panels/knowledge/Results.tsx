import { useCallback, useState } from 'react';
import type { Result } from '../../../services/core/catalog/operations.ts';
import { callTool } from '../../host.ts';
import { CopyButton } from '../../ui/Button.tsx';
import { CodeView } from '../../ui/CodeView.tsx';
import { PlaceLink } from '../../ui/Linked.tsx';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { visible } from '../../ui/format.ts';
import { Badge, Notice } from '../../ui/labels.tsx';
import { Split } from '../../ui/layout.tsx';
import { useLoaded } from '../../ui/useLoaded.ts';

type Hit = Result<'knowledge-base', 'query_documents'>['results'][number];

/** Prism's language for each extension that is not its name already. */
const LANGUAGES: [RegExp, string][] = [
  [/^([cm]?[jt]sx?|vue|svelte)$/, 'tsx'],
  [/^(h|hh|hpp|cc|cxx)$/, 'cpp'],
  [/^(java|cs|php|dart|sol|rb)$/, 'clike'],
  [/^(scss|less)$/, 'css'],
  [/^rs$/, 'rust'],
];

const keyOf = ({ id }: Hit): string => id;

function languageOf(source: string): string {
  const extension = source.slice(source.lastIndexOf('.') + 1).toLowerCase();
  return LANGUAGES.find(([pattern]) => pattern.test(extension))?.[1] ?? extension;
}

export function Results({ project, results }: { project: string; results: Hit[] }) {
  const [choice, setChoice] = useState<string>();
  const selected = results.find(({ id }) => id === choice) ?? results[0];
  return (
    <Split id="knowledge" size="58%">
      <VirtualList
        label="Results"
        items={results}
        keyOf={keyOf}
        rowHeight={64}
        selected={selected?.id}
        onSelect={({ id }) => setChoice(id)}
      >
        {({ source, startLine, endLine, name, type, score, excerpt }) => (
          <div className="search-hit">
            <div className="row">
              <strong className="truncate">
                {visible(name ?? source.slice(source.lastIndexOf('/') + 1))}
              </strong>
              {type !== 'src' && <Badge>{type}</Badge>}
              <span className="grow" />
              <span className="muted numeric">{score}</span>
            </div>
            <div className="mono truncate">{`${visible(source)}:${startLine}-${endLine}`}</div>
            <div className="mono muted truncate">{visible(excerpt)}</div>
          </div>
        )}
      </VirtualList>
      {selected && <Passage key={selected.id} project={project} hit={selected} />}
    </Split>
  );
}

function Passage({ project, hit: { id, source, startLine, excerptLine } }: { project: string; hit: Hit }) {
  const load = useCallback(
    () => callTool('knowledge-base', 'get_document_by_id', { id }, project),
    [id, project],
  );
  const { value: passage, error } = useLoaded(load);
  return (
    <>
      <div className="toolbar">
        <span className="mono truncate grow">
          <PlaceLink file={source} line={startLine} project={project} text={source} />
        </span>
        <CopyButton text={`${source}:${startLine}`} label="Copy the path and line" />
      </div>
      <div className="scroll padded">
        {error && <Notice tone="danger">{error}</Notice>}
        {passage && (
          <CodeView
            label="Passage"
            code={passage.content}
            language={languageOf(source)}
            firstLine={startLine}
            markedLine={excerptLine}
          />
        )}
      </div>
    </>
  );
}
