import type { Preset } from '../../../services/core/settings/policy-settings.ts';
import { invoke } from '../../host.ts';
import { toast } from '../../ui/toasts.ts';
import { PRESET_LABELS } from './labels.ts';

/** Sets a preset from outside the Policy panel, and reports the result in a toast. */
export async function choosePreset(preset: Preset): Promise<void> {
  const overridden = await invoke('policy.setPreset', preset);
  const done = `The preset is now ${PRESET_LABELS[preset].title}.`;
  if (overridden.length === 0) toast(done);
  else
    toast(`${done} Your own choices for ${overridden.join(', ')} still override it: see Policy.`, 'danger');
}
