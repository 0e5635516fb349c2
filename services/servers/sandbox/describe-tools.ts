import { TokenBudget, tokensOf } from '../../base/text/token-budget.ts';
import { possibleEffects } from '../../core/catalog/effects.ts';
import type { ToolSpec } from '../../core/catalog/spec.ts';
import { resolveToolSet, SERVERS } from '../../core/catalog/tool-sets.ts';
import { typeText } from '../../core/catalog/type-text.ts';
import { createServices, type ServiceTable } from '../../remote/sdk/services.ts';

const BEST_MATCHES = 8;
const FOOTER_TOKENS = 250;

const TOOLS = [...resolveToolSet('all').values()]
  .map(([tool]) => tool)
  .filter(({ name }) => name !== 'run_script');

/** These services are never called. Only their method names and source text are read. */
const SERVICES: ServiceTable = createServices({
  ready: () => Promise.resolve(),
  call: () => Promise.resolve(),
});

/**
 * Returns the signatures of the tools, servers and services that a query names, or else searches
 * their descriptions.
 */
export function describeTools(query: string, maxTokens: number): string {
  const terms: string[] = query.match(/[\w-]+/g) ?? [];
  if (terms.length === 0) return index();

  const services = Object.keys(SERVICES).filter((name) => terms.includes(name));
  const matches = services.length > 0 ? toolsOfServices(services) : findTools(terms);
  if (matches.length === 0) return `No tool matches that.\n${index()}`;

  const blocks = services.map(serviceText);
  const budget = new TokenBudget(maxTokens - FOOTER_TOKENS - tokensOf(blocks.join('\n')));
  const shown = matches.map(signature).filter((text) => budget.admits(text));
  const unshown = matches.slice(shown.length);
  blocks.push(...shown);
  if (unshown.length > 0) blocks.push(`// Ask by name for: ${unshown.map(({ name }) => name).join(', ')}`);
  return blocks.join('\n\n');
}

function index(): string {
  const servers = SERVERS.map(({ name, tools }) => `${name}: ${tools.map((tool) => tool.name).join(', ')}`);
  return [...servers, `Services: ${Object.keys(SERVICES).join(', ')}`].join('\n');
}

function findTools(terms: string[]): ToolSpec[] {
  // A plain word such as "click" may be a tool's name or a search term, so it is not looked up by
  // name alone.
  const isNamed = (tool: ToolSpec, term: string): boolean => term === tool.name || term === tool.server;
  const names = terms.filter((term) => term !== 'tools');
  if (names.every((term) => /[_-]/.test(term) || SERVERS.some(({ name }) => name === term))) {
    const named = TOOLS.filter((tool) => names.some((term) => isNamed(tool, term)));
    if (named.length > 0) return named;
  }

  const texts = TOOLS.map((tool) => ({
    tool,
    name: stemsOf(tool.name),
    rest: stemsOf(
      `${tool.server} ${tool.summary} ${tool.description ?? ''} ${Object.keys(tool.input.properties ?? {}).join()}`,
    ),
    score: terms.includes(tool.name) ? 100 : 0,
  }));
  for (const stem of stemsOf(terms.join(' '))) {
    const holders = texts.filter(({ name, rest }) => name.has(stem) || rest.has(stem));
    const rarity = Math.log(1 + TOOLS.length / holders.length);
    for (const holder of holders)
      holder.score += rarity * (holder.name.has(stem) ? 3 + 1 / holder.name.size : 1);
  }
  return texts
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, BEST_MATCHES)
    .map(({ tool }) => tool);
}

function stemsOf(text: string): Set<string> {
  const words = text.match(/[A-Z]?[a-z]{2,}|[A-Z]{2,}/g) ?? [];
  return new Set(words.map((word) => word.toLowerCase().replace(/(ies|ing|es|ed|[sey])$/, '')));
}

function signature(tool: ToolSpec): string {
  const notes = Object.entries(tool.input.properties ?? {}).flatMap(([name, schema]) => {
    const fallback = schema.default === undefined ? [] : `default ${JSON.stringify(schema.default)}`;
    const note = [schema.description?.trim() ?? [], fallback].flat().join('; ');
    return note ? `// ${name}: ${note}` : [];
  });
  const args = `args${tool.input.required?.length ? '' : '?'}: ${typeText(tool.input)}`;
  return [
    `// ${tool.summary} [${possibleEffects(tool).join(', ')}]`,
    ...notes,
    `tools.${tool.name}(${args}): Promise<${typeText(tool.output)}>`,
  ].join('\n');
}

/** Describes each method by the tool that it is named after, or else by its source text. */
function methodsOf(service: string): [method: string, meaning: string][] {
  return Object.entries(SERVICES[service] ?? {})
    .filter(([name]) => name !== 'ready')
    .map(([name, method]) => [
      name,
      TOOLS.some((tool) => tool.name === method.name)
        ? `tools.${method.name}`
        : String(method).replace(/\s+/g, ' '),
    ]);
}

function serviceText(service: string): string {
  return methodsOf(service)
    .map(([name, meaning]) => `${service}.${name} = ${meaning}`)
    .join('\n');
}

function toolsOfServices(services: string[]): ToolSpec[] {
  const words = new Set(
    services.flatMap(methodsOf).flatMap(([, meaning]) => meaning.match(/(?<=\.)\w+/g) ?? []),
  );
  return TOOLS.filter(({ name }) => words.has(name));
}
