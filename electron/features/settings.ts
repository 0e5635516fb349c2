import { shell } from 'electron';
import type { Config } from '../../services/core/settings/config-schema.ts';
import { live, type WindowContext } from '../ipc/feature.ts';

export function settingsFeature({ host: { settings, secrets, home } }: WindowContext) {
  const view = () => ({
    path: settings.path,
    values: settings.current,
    fromFlags: Object.keys(settings.flags),
  });
  return {
    methods: {
      /** With no value, the setting goes back to its default. */
      save: (key: keyof Config, value: unknown) => settings.save([key], value),
      openHome: () => void shell.openPath(home),
      revealSecrets: (value: unknown) => secrets.reveal(value),
    },
    feeds: { view: live(view, [settings, 'changed']) },
  };
}
