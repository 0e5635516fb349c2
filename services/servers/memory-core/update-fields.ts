import { diffChars } from 'diff';
import { z } from 'zod';
import { ToolError } from '../../base/tool-error.ts';
import type { Kind } from './tables.ts';

const text = z.string();
const number = z.union(
  [z.number(), z.string().regex(/^-?\d+(\.\d+)?$/, 'expected a number')],
  'expected a number',
);
const list = z.union([z.array(text), text], 'expected a list of texts');
/** `toRow` validates these fields, both for updates and for imports. */
const checkedLater = z.unknown();

const COMMON = { sessionId: checkedLater, timestamp: checkedLater };

/** The keys of `metadata` that Sightline reads. */
const FIELDS: Record<Kind, Record<string, z.ZodType>> = {
  memories: {
    ...{ prompt: text, thought: text, response: text, ...COMMON },
    ...{ type: text, agent: text, model: text, amountToolCalls: number, toolsUsed: list },
  },
  summaries: {
    ...{ title: text, category: text, memoryCount: number, technologies: list, source: text, ...COMMON },
    ...{ quality: number, productivity: number, impact: number, complexity: number },
  },
};

/** Names that a caller might wrongly use for a record's text or id. */
const MISTAKEN_NAMES = new Set(
  `answer body content contents document fact id memory message metadata prompt question reply response summary
  text thought`.split(/\s+/),
);

/**
 * Refuses a value of the wrong type, and a new key that looks like a misnamed field, because either
 * would be stored and never read. Returns the other new keys, which scripts may use for their own
 * data.
 */
export function checkFields(kind: Kind, metadata: Record<string, unknown>, stored: object): string[] {
  const fields = FIELDS[kind];
  const added: string[] = [];
  for (const [key, value] of Object.entries(metadata)) {
    if (Object.hasOwn(fields, key)) {
      const [issue] = value === null ? [] : (fields[key]?.safeParse(value).error?.issues ?? []);
      if (issue) throw invalid(kind, `metadata.${key}: ${issue.message.replace('Invalid input: ', '')}.`);
    } else if (!Object.hasOwn(stored, key)) {
      const meant = Object.keys(fields).find((field) => isSlipFor(key, field));
      if (meant ?? MISTAKEN_NAMES.has(key.toLowerCase()))
        throw invalid(kind, `${kind} have no field "${key}".${meant ? ` Did you mean "${meant}"?` : ''}`);
      if (value !== null) added.push(key);
    }
  }
  return added;
}

/** Whether `key` looks like a typo of `field`. A swapped or wrong letter counts as two edits. */
function isSlipFor(key: string, field: string): boolean {
  const maxEditLength = field.length < 8 ? 2 : 3;
  return diffChars(field.toLowerCase(), key.toLowerCase(), { maxEditLength }) !== undefined;
}

function invalid(kind: Kind, problem: string): ToolError {
  const document = kind === 'summaries' ? ' The text is "document", beside metadata.' : '';
  const hint = `The fields are ${Object.keys(FIELDS[kind]).join(', ')}.${document} Nothing was changed.`;
  return new ToolError('INVALID_ARGUMENT', problem, hint);
}
