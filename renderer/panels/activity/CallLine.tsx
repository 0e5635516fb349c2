import {
  Ban,
  Check,
  CircleAlert,
  CircleSlash,
  CornerDownRight,
  Hourglass,
  LoaderCircle,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { CallRow } from '../../../electron/features/call-row.ts';
import { Time } from '../../ui/Time.tsx';
import { duration } from '../../ui/format.ts';
import { EffectBadge, type Tone } from '../../ui/labels.tsx';

type Standing = { word: string; icon: LucideIcon; tone: Tone };

export function standingOf(
  { outcome, decision }: Pick<CallRow, 'outcome' | 'decision'>,
  isWaiting = false,
): Standing {
  if (isWaiting) return { word: 'waiting for approval', icon: Hourglass, tone: 'warn' };
  if (outcome === undefined) return { word: 'running', icon: LoaderCircle, tone: 'accent' };
  if (outcome === 'ok') return { word: 'done', icon: Check, tone: 'ok' };
  if (outcome === 'cancelled') return { word: 'cancelled', icon: CircleSlash, tone: 'neutral' };
  if (decision === 'lapsed') return { word: decision, icon: CircleSlash, tone: 'neutral' };
  if (decision === 'denied' || decision === 'refused') return { word: decision, icon: Ban, tone: 'danger' };
  return { word: 'failed', icon: CircleAlert, tone: 'danger' };
}

interface CallLineProps {
  call: CallRow;
  depth?: number;
  isWaiting?: boolean;
  /** Controls at the end of the line. */
  children?: ReactNode;
}

export function CallLine({ call, depth = 0, isWaiting, children }: CallLineProps) {
  const { word, icon: Icon, tone } = standingOf(call, isWaiting);
  return (
    <div className="entry">
      <Time at={call.startedAt} />
      <span className="row" data-tone={tone} role="img" aria-label={word} title={word}>
        <Icon />
      </span>
      <span className="who truncate">{call.agent}</span>
      {depth > 0 && <CornerDownRight style={{ marginLeft: (depth - 1) * 14 }} />}
      <code>{call.tool}</code>
      <span className="muted truncate grow">
        <code>{call.summary}</code>
        {call.consequence && (
          <span className="consequence" data-tone={tone === 'danger' ? tone : 'neutral'}>
            {call.consequence}
          </span>
        )}
      </span>
      {children}
      {call.effect !== 'read' && (
        <span className="optional">
          <EffectBadge effect={call.effect} />
        </span>
      )}
      <span className="took numeric">{call.durationMs !== undefined && duration(call.durationMs)}</span>
    </div>
  );
}
