import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';

const CALL_TIMEOUT_MS = 90_000;

/** A browser server. Each step is the cheapest way that we found for an agent to take it there. */
export interface Contestant {
  name: string;
  call: CallText;
  open(url: string): Promise<unknown>;
  snapshot(): Promise<string>;
  /** Gives what `click` and `fill` take. */
  find(role: string, name: string): Promise<string | undefined>;
  /** Clicks the counter's button, and gives a text that holds the new count. */
  clickAndConfirm(ref: string): Promise<string>;
  fill(ref: string, value: string): Promise<unknown>;
  /** Takes the source of a function. */
  evaluate(source: string): Promise<string>;
  screenshot(): Promise<unknown>;
  close(): Promise<unknown>;
}

export type CallText = (tool: string, args?: object) => Promise<string>;

export function callerOf(client: Client): CallText {
  return async (name, args) => {
    const options = { timeout: CALL_TIMEOUT_MS };
    const { content, isError } = (await client.callTool(
      { name, arguments: { ...args } },
      undefined,
      options,
    )) as CallToolResult;
    const text = content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n');
    if (isError) throw new Error(`${name}: ${text.slice(0, 300)}`);
    return text;
  };
}

export function expectIn(text: string, part: string): void {
  if (!text.includes(part)) throw new Error(`Expected "${part}" in: ${text.slice(0, 300)}`);
}
