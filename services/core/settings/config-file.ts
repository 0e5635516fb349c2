import { existsSync, readFileSync } from 'node:fs';
import { writeFileSync } from 'atomically';
import { applyEdits, findNodeAtLocation, type JSONPath, modify } from 'jsonc-parser';
import { z } from 'zod';
import { decodeText, parseJsonc, valueOf } from '../../base/json/jsonc.ts';
import { lineAt } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import { type Config, configSchema } from './config-schema.ts';

export function readConfig(path: string): Config {
  return parseConfig(path, readText(path));
}

/** Changes one value, and keeps the file's comments and layout. A broken file is left as it is. */
export function writeConfigValue(path: string, key: JSONPath, value: unknown): Config {
  const text = readText(path);
  parseConfig(path, text);
  const edited = applyEdits(
    text,
    modify(text, key, value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }),
  );
  const config = parseConfig(path, edited);
  writeFileSync(path, edited);
  return config;
}

function readText(path: string): string {
  return existsSync(path) ? decodeText(path, readFileSync(path)) : '';
}

function parseConfig(path: string, text: string): Config {
  const tree = parseJsonc(path, text);
  const parsed = configSchema.safeParse(tree ? valueOf(tree) : {});
  if (parsed.success) return parsed.data;

  const problems = parsed.error.issues.map((issue) => {
    const isUnknown = issue.code === 'unrecognized_keys';
    const key = (isUnknown ? [...issue.path, issue.keys[0]] : issue.path) as JSONPath;
    const node = tree && (findNodeAtLocation(tree, key) ?? findNodeAtLocation(tree, key.slice(0, -1)));
    const problem = isUnknown ? 'there is no such setting' : issue.message.replace(/^Invalid \w+: /, '');
    const subject = key.length > 0 ? `"${z.core.toDotPath(key)}": ` : '';
    return `${path}, line ${lineAt(text, node?.offset ?? 0)}: ${subject}${problem}.`;
  });
  throw new ToolError('INVALID_ARGUMENT', problems.join('\n'), 'Correct the file; it has not been changed.');
}
