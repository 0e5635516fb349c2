import { isDeepStrictEqual } from 'node:util';
import type { JSONPath } from 'jsonc-parser';
import { z } from 'zod';
import { readTextFile, writeTextFile } from '../../base/files/text-file.ts';
import { isRecord } from '../../base/json/json.ts';
import { editJsonc } from '../../base/json/jsonc-edit.ts';
import { nodeAt, parseJsonc, valueOf } from '../../base/json/jsonc.ts';
import { lineAt } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import { type Config, configSchema } from './config-schema.ts';

export interface ConfigChange {
  key: JSONPath;
  /** Undefined puts the setting back to its default. */
  value: unknown;
  /** The settings that the change was made from. The file may have been edited since. */
  base: Config;
  /** Throws to refuse the settings that would result. */
  check(config: Config): void;
}

export function readConfig(path: string): Config {
  return parseConfig(path, readTextFile(path));
}

/** Changes one value, and keeps the file's comments and layout. A broken file is left as it is. */
export function writeConfigValue(path: string, change: ConfigChange): Config {
  const text = readTextFile(path);
  const onDisk = parseConfig(path, text);
  const { key, value, base } = change;
  const node = nodeAt(parseJsonc(path, text), key);
  const isList = node?.type === 'array' && (value === undefined || Array.isArray(value));
  const merged = isList
    ? mergeList(valueOf(node) as unknown[], listAt(onDisk, key), listAt(base, key), value ?? [])
    : value;

  const edited = editJsonc(text, key, merged);
  const parsed = validate(path, edited);
  if (!parsed.success) {
    const problem = parsed.error.issues.map(describe).join(' ');
    throw new ToolError('INVALID_ARGUMENT', `That value was not saved. ${problem}`, 'Enter another.');
  }
  change.check(parsed.data);
  if (edited !== text) writeTextFile(path, edited);
  return parsed.data;
}

/**
 * Applies to the file's list only what differs between `base` and `wanted`, so that an item which was added or
 * removed by hand in the meantime stays that way. `parsed` holds the written items in their normal form.
 */
function mergeList(written: unknown[], parsed: unknown[], base: unknown[], wanted: unknown[]): unknown[] {
  const plain = JSON.parse(JSON.stringify(wanted)) as unknown[];
  const has = (list: unknown[], item: unknown): boolean =>
    list.some((other) => isDeepStrictEqual(other, item));
  return [
    ...written.filter((_, index) => has(plain, parsed[index]) || !has(base, parsed[index])),
    ...plain.filter((item) => !has(base, item) && !has(parsed, item)),
  ];
}

function listAt(config: Config, key: JSONPath): unknown[] {
  const value = key.reduce<unknown>((parent, step) => (isRecord(parent) ? parent[step] : undefined), config);
  return Array.isArray(value) ? value : [];
}

function validate(path: string, text: string): z.ZodSafeParseResult<Config> {
  const tree = parseJsonc(path, text);
  return configSchema.safeParse(tree ? valueOf(tree) : {});
}

function parseConfig(path: string, text: string): Config {
  const parsed = validate(path, text);
  if (parsed.success) return parsed.data;

  const tree = parseJsonc(path, text);
  const problems = parsed.error.issues.map((issue) => {
    const node = nodeAt(tree, keyOf(issue)) ?? nodeAt(tree, keyOf(issue).slice(0, -1));
    return `${path}, line ${lineAt(text, node?.offset ?? 0)}: ${describe(issue)}`;
  });
  throw new ToolError('INVALID_ARGUMENT', problems.join('\n'), 'Correct the file; it has not been changed.');
}

function keyOf(issue: z.core.$ZodIssue): JSONPath {
  return (issue.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]] : issue.path) as JSONPath;
}

function describe(issue: z.core.$ZodIssue): string {
  const key = keyOf(issue);
  const problem =
    issue.code === 'unrecognized_keys'
      ? 'there is no such setting'
      : issue.message.replace(/^Invalid \w+: /, '');
  return `${key.length > 0 ? `"${z.core.toDotPath(key)}": ` : ''}${problem}.`;
}
