import { OWNER } from '../../services/servers/knowledge-base/indexing/tables.ts';
import { type Feed, live, type WindowContext } from '../ipc/feature.ts';
import { forPerson } from '../person.ts';

/** Embedding emits no progress events, so its status is polled. */
const POLL_MS = 1000;

export function knowledgeFeature({ host }: WindowContext) {
  const { projects } = host.servers['knowledge-base'];
  const read = () => {
    const store = host.storage.health(OWNER);
    return {
      store: { ...store, problems: store.problems.map(forPerson) },
      indexes: projects
        .statuses()
        .map((index) => ({ ...index, problem: index.problem && forPerson(index.problem) })),
    };
  };
  const state: Feed<ReturnType<typeof read>> = (send) => {
    const timer = setInterval(() => send(read()), POLL_MS);
    const stop = live(read, [projects, 'changed'])(send);
    return () => {
      clearInterval(timer);
      stop();
    };
  };
  return {
    methods: {
      projects: () => projects.list(),
      skippedFiles: (project: string) => [...(projects.peek(project)?.skippedFiles() ?? [])],
    },
    feeds: { state },
  };
}
