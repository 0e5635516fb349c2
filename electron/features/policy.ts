import type { Policy } from '../../services/policy/policy.ts';
import type { Grant, Preset } from '../../services/policy/policy-settings.ts';
import { live, type WindowContext } from '../ipc/feature.ts';

export function policyFeature({ host: { policy } }: WindowContext) {
  return {
    methods: {
      setPreset: (preset: Preset) => policy.setPreset(preset),
      setRule: (rule: Parameters<Policy['setRule']>[0]) => policy.setRule(rule),
      revoke: (grant: Grant) => policy.revoke(grant),
    },
    feeds: { view: live(() => policy.view(), [policy, 'changed']) },
  };
}
