import { create } from 'zustand';
import { HostError } from '../host.ts';

const SHOWN_MS = { ok: 4000, danger: 12_000 };
const MAX_TOASTS = 3;

interface Toast {
  id: number;
  tone: keyof typeof SHOWN_MS;
  text: string;
}

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

let lastId = 0;

export function toast(text: string, tone: Toast['tone'] = 'ok'): void {
  const id = ++lastId;
  useToasts.setState(({ toasts }) => ({ toasts: [...toasts, { id, tone, text }].slice(-MAX_TOASTS) }));
  setTimeout(() => dismissToast(id), SHOWN_MS[tone]);
}

export function dismissToast(id: number): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((shown) => shown.id !== id) }));
}

export function describeError(error: unknown): string {
  if (error instanceof HostError) return `${error.message} ${error.hint}`.trim();
  return error instanceof Error ? error.message : String(error);
}

/** Shows a toast if the promise rejects. Event handlers use it for work that they do not await. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => toast(describeError(error), 'danger'));
}
