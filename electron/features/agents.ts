import { live, type WindowContext } from '../ipc/feature.ts';

export function agentsFeature({ host: { agents } }: WindowContext) {
  return {
    feeds: { list: live(() => agents.list().map((agent) => agent.toJSON()), [agents, 'changed']) },
  };
}
