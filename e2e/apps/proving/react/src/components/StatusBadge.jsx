import { capitalize } from '../lib/format.js';
import { Badge } from './ui/badge.jsx';

const TONES = { pending: 'warning', paid: 'info', shipped: 'success', refunded: 'neutral' };

export const STATUSES = Object.keys(TONES);

export function StatusBadge({ status }) {
  return <Badge tone={TONES[status]}>{capitalize(status)}</Badge>;
}
