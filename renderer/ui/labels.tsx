import { Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Effect } from '../../services/core/catalog/spec.ts';

export type Tone = 'neutral' | 'accent' | 'ok' | 'warn' | 'danger' | 'violet' | 'teal';

interface Toned {
  tone?: Tone;
  children: ReactNode;
}

const EFFECT_TONES: Record<Effect, Tone> = {
  read: 'neutral',
  interact: 'teal',
  write: 'accent',
  code: 'violet',
  external: 'warn',
  destroy: 'danger',
};

export function Badge({ tone = 'neutral', children }: Toned) {
  return (
    <span className="badge" data-tone={tone}>
      {children}
    </span>
  );
}

export function EffectBadge({ effect }: { effect: Effect }) {
  return <Badge tone={EFFECT_TONES[effect]}>{effect}</Badge>;
}

/** A coloured dot and a word. */
export function Status({ tone = 'neutral', children }: Toned) {
  return (
    <span className="status" data-tone={tone}>
      {children}
    </span>
  );
}

export function Notice({ tone = 'neutral', children, actions }: Toned & { actions?: ReactNode }) {
  return (
    <div className="notice" data-tone={tone}>
      {tone === 'warn' || tone === 'danger' ? <TriangleAlert /> : <Info />}
      <div className="grow">{children}</div>
      {actions}
    </div>
  );
}

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, action }: EmptyStateProps) {
  return (
    <div className="empty-state">
      <Icon />
      <strong>{title}</strong>
      <div>{children}</div>
      {action}
    </div>
  );
}
