import { browserServices } from './services/browser.ts';
import { githubServices } from './services/github-workflow.ts';
import { knowledgeServices } from './services/knowledge-base.ts';
import { memoryServices } from './services/memory-core.ts';
import { neuralLinkServices } from './services/neural-link.ts';
import type { Channel } from './tools.ts';

export type ServiceTable = Record<string, Record<string, (...args: never[]) => unknown>>;

/**
 * The service objects, under the names that Neo.mjs's SDK gives them. The SDK and `run_script` share them.
 * `describe_tools` shows a model the source of each method that is more than a tool under another name.
 */
export function createServices(channel: Channel) {
  return {
    ...neuralLinkServices(channel),
    ...browserServices(channel),
    ...knowledgeServices(channel),
    ...memoryServices(channel),
    ...githubServices(channel),
  };
}
