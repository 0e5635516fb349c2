import type { Args, Result } from '../../services/core/catalog/operations.ts';
import type { Host } from '../../services/host/host.ts';
import { callAsPerson } from '../person.ts';

/** A bounded reply is a brief one, which leaves out the listeners and rules of libraries. */
const MAX_TOKENS = 30_000;

export async function inspectElement(host: Host, args: Args<'browser', 'inspect_element'>) {
  const reply = await callAsPerson(host, 'browser', 'inspect_element', args, { maxTokens: MAX_TOKENS });
  return reply as Result<'browser', 'inspect_element'>;
}
