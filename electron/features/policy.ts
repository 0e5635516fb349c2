import type { Policy } from '../../services/core/policy/policy.ts';
import type { Grant, Preset } from '../../services/core/settings/policy-settings.ts';
import { live, type WindowContext } from '../ipc/feature.ts';

export function policyFeature({ host: { policy, bridge } }: WindowContext) {
  return {
    methods: {
      /** Returns the effects for which the person's own rules override the preset. */
      setPreset(preset: Preset) {
        policy.setPreset(preset);
        return policy.view().overridden;
      },
      resetToPreset: () => policy.resetToPreset(),
      setRule: (rule: Parameters<Policy['setRule']>[0]) => policy.setRule(rule),
      revoke: (grant: Grant) => policy.revoke(grant),
    },
    feeds: {
      view: live(() => policy.view(), [policy, 'changed']),
      /**
       * The connected apps, by the names that rules use. For a page that is its host, not its
       * title.
       */
      apps: live(
        () => [...new Set(bridge.sessions.list().map(({ place }) => place.app))],
        [bridge.sessions, 'changed'],
      ),
    },
  };
}
