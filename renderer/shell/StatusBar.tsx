import { ShieldHalf } from 'lucide-react';
import { useFeed } from '../host.ts';
import { PRESET_LABELS } from '../panels/policy/labels.ts';
import { counted } from '../ui/format.ts';
import { Badge, Status } from '../ui/labels.tsx';
import { keyLabel } from './keys.ts';
import { setPaletteOpen, showPanel } from './navigation.ts';

export function StatusBar() {
  const about = useFeed('desktop.about');
  const policy = useFeed('policy.view');
  const sessions = useFeed('apps.sessions') ?? [];
  const paused = useFeed('agents.pauseState')?.summary;
  const problems = useFeed('activity.problems') ?? [];
  if (!about || !policy) return <footer className="status-bar" />;

  const isAdjusted = policy.rules.length + policy.grants.length + policy.fixed.length > 0;
  return (
    <footer className="status-bar">
      <Status tone={sessions.length > 0 ? 'ok' : 'neutral'}>{counted(sessions.length, 'app')}</Status>
      <span>MCP {new URL(about.mcpUrl).host}</span>
      <span>Bridge {new URL(about.bridgeUrl).host}</span>
      <span className="grow" />
      {paused && <Badge tone="violet">{paused}</Badge>}
      {problems.length > 0 && (
        <button type="button" title={problems.join('\n')} onClick={() => showPanel('activity')}>
          <Badge tone="danger">The journal cannot be written</Badge>
        </button>
      )}
      <button type="button" className="row tight" onClick={() => showPanel('policy')}>
        <ShieldHalf />
        {PRESET_LABELS[policy.preset].title} preset{isAdjusted && ', adjusted'}
      </button>
      <button type="button" className="row tight" onClick={() => setPaletteOpen(true)}>
        Commands <kbd>{keyLabel('k')}</kbd>
      </button>
    </footer>
  );
}
