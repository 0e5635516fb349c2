import { inspect } from 'node:util';
import { isRecord } from '../../services/base/json/json.ts';
import { head, plural } from '../../services/base/text/text.ts';
import type { JournalEntry, StartedCall } from '../../services/core/journal/entry.ts';
import { isUndoable } from '../../services/servers/neural-link/history/undoable.ts';

const SUMMARY_LENGTH = 160;
const ONE_LINE = {
  breakLength: Infinity,
  compact: true,
  maxArrayLength: 10,
  maxStringLength: SUMMARY_LENGTH,
};

interface DomEffects {
  added?: unknown[];
  changed?: ({ to?: unknown } | null)[];
}

/** A call that may still be running. */
export type AnyCall = StartedCall & Partial<JournalEntry>;

/** The fields of a call that one row of a list shows. */
export type CallRow = ReturnType<typeof toCallRow>;

/** These tools either leave nothing to undo or are part of undo themselves. */
const HARMLESS = /^(undo|redo|highlight_component|answer_note|\w+_transaction)$/;

export function isIrreversible({ tool, effect }: Pick<StartedCall, 'tool' | 'effect'>): boolean {
  return effect !== 'read' && !isUndoable(tool) && !HARMLESS.test(tool);
}

/** Strings and objects are shown without the argument's name. Numbers and booleans need it. */
function summarise([name, value]: [string, unknown]): string {
  if (typeof value === 'string') return head(value, SUMMARY_LENGTH);
  return typeof value === 'object' ? inspect(value, ONE_LINE) : `${name}=${inspect(value)}`;
}

/** Summarizes a call's error or an action's effects for its row. */
function consequenceOf({ error, result }: AnyCall): string {
  if (error) return error.error;
  if (!isRecord(result) || !('settled' in result)) return '';
  const { dom, ...counted } = result;
  const counts = ['error', 'request', 'store', 'component'].flatMap((noun) => {
    const list = counted[`${noun}s`];
    return Array.isArray(list) ? [plural(list.length, noun)] : [];
  });
  const { added, changed } = (dom ?? {}) as DomEffects;
  const text = added?.[0] ?? changed?.[0]?.to;
  return [...(typeof text === 'string' ? [`“${text}”`] : []), ...counts].join(', ');
}

/** The slice is cloned, because V8 would otherwise keep the whole source string alive. */
function brief(text: string): string {
  return structuredClone(head(text, SUMMARY_LENGTH));
}

export function toCallRow(call: AnyCall) {
  const { id, seq, parentId, startedAt, agent, tool, effect, decision, outcome, durationMs } = call;
  const { sessionId, pageId, ...shown } = call.arguments;
  const summary = Object.entries(shown).map(summarise).join(' ');
  return {
    ...{ id, seq, parentId, startedAt, agent, tool, effect, decision, outcome, durationMs },
    irreversible: isIrreversible(call),
    app: call.place?.app,
    summary: brief(summary),
    consequence: brief(consequenceOf(call)),
  };
}
