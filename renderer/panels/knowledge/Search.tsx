import { BookOpen, SearchX } from 'lucide-react';
import { type SyntheticEvent, useCallback } from 'react';
import { callTool } from '../../host.ts';
import { Button } from '../../ui/Button.tsx';
import { type Choice, SearchField, Select } from '../../ui/fields.tsx';
import { EmptyState, Notice } from '../../ui/labels.tsx';
import { useLoaded } from '../../ui/useLoaded.ts';
import { Results } from './Results.tsx';
import { type TypeFilter, useKnowledge } from './store.ts';

const TYPES: Choice<TypeFilter>[] = [
  { value: 'all', label: 'Everything' },
  { value: 'src', label: 'Source' },
  { value: 'guide', label: 'Guides' },
  { value: 'test', label: 'Tests' },
  { value: 'example', label: 'Examples' },
  { value: 'ticket', label: 'Tickets' },
  { value: 'release', label: 'Releases' },
  { value: 'blog', label: 'Blog' },
];

/** Searches again whenever `version` changes. */
export function Search({ project, version }: { project: string; version?: string }) {
  const { draft, query, type } = useKnowledge();
  const search = useCallback(
    async () =>
      query ? callTool('knowledge-base', 'query_documents', { query, type, limit: 50 }, project) : undefined,
    [project, query, type],
  );
  const { value: found, error, loading, reload } = useLoaded(search, version);

  const submit = (event: SyntheticEvent): void => {
    event.preventDefault();
    if (draft.trim() === query) reload();
    useKnowledge.setState({ project, query: draft.trim() });
  };

  return (
    <>
      <form className="toolbar search-bar" role="search" onSubmit={submit}>
        <SearchField
          label="Search the project"
          value={draft}
          onChange={(text) => useKnowledge.setState({ draft: text })}
        />
        <Select
          label="Type"
          value={type}
          choices={TYPES}
          onChange={(value) => useKnowledge.setState({ type: value })}
        />
        <Button type="submit" variant="primary">
          {query && loading ? 'Searching…' : 'Search'}
        </Button>
      </form>
      {error && <Notice tone="danger">{error}</Notice>}
      {found?.behind && <Notice tone="warn">{found.behind}</Notice>}
      {found?.note && <p className="muted search-note">{found.note}</p>}
      {found && found.results.length > 0 && <Results project={project} results={found.results} />}
      {found?.results.length === 0 && (
        <EmptyState icon={SearchX} title="No results">
          {found.message}
        </EmptyState>
      )}
      {!query && (
        <EmptyState icon={BookOpen} title="Search as your agents do">
          Ask how something works, or give a name. The first search indexes the project.
        </EmptyState>
      )}
    </>
  );
}
