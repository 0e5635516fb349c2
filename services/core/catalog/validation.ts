import { z } from 'zod';
import { isRecord, isTooDeep, MAX_JSON_DEPTH } from '../../base/json/json.ts';
import { ToolError } from '../../base/tool-error.ts';
import { coerce } from './coercion.ts';
import type { JsonSchema, ToolSpec } from './spec.ts';
import { typeText } from './type-text.ts';

const validators = new WeakMap<ToolSpec, z.ZodType>();
const MAX_TOKENS_SCHEMA: JsonSchema = { type: 'object', properties: { maxTokens: { type: 'integer' } } };
const maxTokensValidator = z.object({ maxTokens: z.int().positive().optional() });

export function validatorOf(tool: ToolSpec): z.ZodType {
  const validator = validators.get(tool) ?? z.fromJSONSchema(tool.input as z.core.JSONSchema.JSONSchema);
  validators.set(tool, validator);
  return validator;
}

export interface ValidArguments {
  args: Record<string, unknown>;
  maxTokens?: number;
}

/**
 * Checks a call's arguments against the spec, fills in defaults, and separates `maxTokens`, which
 * the pipeline handles.
 */
export function validateArguments(tool: ToolSpec, given: unknown): ValidArguments {
  const input = coerce(MAX_TOKENS_SCHEMA, coerce(tool.input, given));
  if (!isRecord(input)) throw invalid(tool, 'The arguments must be a JSON object.');
  if (isTooDeep(input)) throw invalid(tool, `The arguments nest deeper than ${MAX_JSON_DEPTH} levels.`);

  // Gemini CLI adds wait_for_previous to every tool, and forwards it.
  const { maxTokens, wait_for_previous, ...own } = input;
  const args = parse(tool, validatorOf(tool), own) as Record<string, unknown>;
  return maxTokens === undefined ? { args } : { args, ...parse(tool, maxTokensValidator, { maxTokens }) };
}

function parse<Output>(tool: ToolSpec, validator: z.ZodType<Output>, value: unknown): Output {
  const parsed = validator.safeParse(value, { reportInput: true });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.slice(0, 5).map((issue) => describeIssue(tool.input, issue));
  throw invalid(tool, problems.join(' '));
}

function describeIssue(root: JsonSchema, issue: z.core.$ZodIssue): string {
  const field = z.core.toDotPath(issue.path);
  if (issue.code === 'unrecognized_keys') {
    const names = issue.keys.slice(0, 5).map((key) => `"${field ? `${field}.` : ''}${key.slice(0, 80)}"`);
    return `Unknown argument ${names.join(', ')}.`;
  }
  const schema = issue.path.reduce<JsonSchema | undefined>(
    (parent, step) => (typeof step === 'number' ? parent?.items : parent?.properties?.[String(step)]),
    root,
  );
  if (schema && issue.input === undefined) return `"${field}" is missing: expected ${typeText(schema)}.`;
  if (schema && issue.code === 'invalid_union') return `"${field}": expected ${typeText(schema)}.`;
  return `"${field}": ${issue.message.replace(/^Invalid \w+: /, '')}.`;
}

function invalid(tool: ToolSpec, problem: string): ToolError {
  return new ToolError('INVALID_ARGUMENT', problem, `${tool.name} takes ${typeText(tool.input)}.`);
}
