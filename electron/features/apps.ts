import { live, type WindowContext } from '../ipc/feature.ts';

export function appsFeature({ host }: WindowContext) {
  const { sessions, origins } = host.bridge;
  return {
    methods: {
      allowOrigin: (origin: string) => origins.allow(origin),
      dismissOrigin: (origin: string) => origins.dismiss(origin),
    },
    feeds: {
      sessions: live(() => sessions.describe(), [sessions, 'changed']),
      refused: live(() => origins.refused(), [origins, 'changed']),
    },
  };
}
