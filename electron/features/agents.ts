import { live, type WindowContext } from '../ipc/feature.ts';

export function agentsFeature({ host: { agents, credentials } }: WindowContext) {
  return {
    methods: {
      setPaused: (name: string, paused: boolean) => agents.setPaused(name, paused),
      setAllPaused: (paused: boolean) => agents.setAllPaused(paused),
      disconnect: (name: string) => agents.disconnect(name),
      clients: () => credentials.clients(),
      revoke: (name: string) => credentials.revoke(name),
      readmit: (name: string): void => void credentials.issue(name),
    },
    feeds: {
      list: live(() => agents.list().map((agent) => agent.toJSON()), [agents, 'changed']),
      pauseState: live(() => agents.pauseState, [agents, 'changed']),
      allPaused: live(() => agents.allPaused, [agents, 'changed']),
    },
  };
}
