import { ToolError } from '../../base/tool-error.ts';
import type { Call, Handlers, Preview } from '../../core/pipeline/call.ts';
import { MASK } from '../../core/secrets/secrets.ts';
import type { GitHub } from './client.ts';
import { findRepository, fullName } from './repository.ts';

export type Connect = (call: Pick<Call, 'project' | 'signal'>) => Promise<GitHub>;

export type Tools<Name extends keyof Handlers<'github-workflow'>> = Pick<Handlers<'github-workflow'>, Name>;

/** A deleted account is null, and GitHub shows it as "ghost". */
export function userOf(user: { login: string } | null | undefined): { login: string } {
  return { login: user?.login ?? 'ghost' };
}

export function labelNames(labels: (string | { name?: string })[]): string[] {
  return labels.map((label) => (typeof label === 'string' ? label : (label.name ?? '')));
}

export function loginsOf(users: { login: string }[] | null | undefined): string[] {
  return (users ?? []).map(({ login }) => login);
}

/** GitHub ignores the case of labels and logins. */
export function missingFrom(present: string[], wanted: string[]): string[] {
  const known = new Set(present.map((name) => name.toLowerCase()));
  return wanted.filter((name) => !known.has(name.toLowerCase()));
}

export function required<Value>(value: Value | undefined, name: string, action: string): Value {
  if (value !== undefined) return value;
  throw new ToolError('INVALID_ARGUMENT', `"${name}" is missing: ${action} needs it.`, `Pass ${name}.`);
}

/**
 * Returns whichever number was given. Issues and pull requests share one numbering and one comments
 * API.
 */
export function numberOf({ issue_number, pr_number }: { issue_number?: number; pr_number?: number }): number {
  const number = issue_number ?? pr_number;
  if (number !== undefined && (issue_number === undefined || pr_number === undefined)) return number;
  throw new ToolError(
    'INVALID_ARGUMENT',
    'Exactly one of "issue_number" and "pr_number" is needed.',
    'Pass one.',
  );
}

interface Text {
  body: string;
  agent?: string;
  action?: string;
}

/** The text as it will be published. */
export function publishedText({ body, agent, action }: Text): string {
  const [mask] = (action === 'update' && body.match(MASK)) || [];
  if (mask) {
    throw new ToolError(
      'INVALID_ARGUMENT',
      `"body" holds ${mask}, which would take the place of the text that it stands for. Nothing was changed.`,
      'Add a new comment instead, or leave the mask out.',
    );
  }
  return agent ? `**Input from ${agent}:**\n\n${body}` : body;
}

/** Shows the user what will be published and where. The user may edit the text. */
export async function previewBody(what: string, text: Text, { project }: Call): Promise<Preview> {
  // This throws for a text that would be refused anyway, before the user is asked about it.
  publishedText(text);
  const { body, agent } = text;
  const subject = `${what} in ${fullName(await findRepository(project))}${agent ? `, signed "${agent}"` : ''}`;
  return { kind: 'text', subject, text: body, editableArgument: 'body' };
}
