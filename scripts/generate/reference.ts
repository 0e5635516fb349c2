import { describeEffect } from '../../services/core/catalog/effects.ts';
import type { ServerSpec, ToolSpec } from '../../services/core/catalog/spec.ts';
import { typeText } from '../../services/core/catalog/type-text.ts';

const INTRODUCTION = `# Tool reference

Generated from \`specs/\` by \`npm run generate -- --reference\`. A \`*\` marks a required argument, and a ★ a tool of the default profile.

Every tool also takes \`maxTokens\`, the size at which its reply to a model is cut. A failure is \`{error, code, hint}\`.`;

export function renderReference(servers: ServerSpec[]): string {
  const sections = servers.flatMap((server) => [
    `## ${server.name}`,
    server.description,
    ...server.tools.map(renderTool),
  ]);
  return `${[INTRODUCTION, ...sections].join('\n\n')}\n`;
}

function renderTool(tool: ToolSpec): string {
  return [
    `### ${tool.name}${tool.sets.includes('autonomous') ? ' ★' : ''}`,
    tool.summary,
    tool.description,
    renderArguments(tool),
    `Effect: ${describeEffect(tool)}. Result: \`${typeText(tool.output)}\``,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function renderArguments({ input: { properties = {}, required = [] } }: ToolSpec): string {
  const rows = Object.entries(properties).map(([name, schema]) => {
    const fallback = schema.default === undefined ? '' : ` = ${JSON.stringify(schema.default)}`;
    const cells = [
      `\`${name}\`${required.includes(name) ? '*' : ''}`,
      `\`${typeText(schema)}${fallback}\``,
      schema.description?.trim() ?? '',
    ];
    return `| ${cells.map((cell) => cell.replaceAll('|', '\\|').replaceAll('\n', ' ')).join(' | ')} |`;
  });
  return rows.length > 0 ? ['| Argument | Type | |', '|---|---|---|', ...rows].join('\n') : '';
}
