/** The effect classes, in rising order of what a mistake costs. */
export const EFFECTS = ['read', 'interact', 'write', 'code', 'external', 'destroy'] as const;

export type Effect = (typeof EFFECTS)[number];

/** The part of JSON Schema that the specs use. */
export interface JsonSchema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  enum?: unknown[];
  const?: unknown;
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: boolean | JsonSchema;
  anyOf?: JsonSchema[];
  allOf?: JsonSchema[];
  minimum?: number;
}

/** One OpenAPI operation, with its references resolved. */
export interface ToolSpec {
  name: string;
  server: string;
  /** What a model reads in the tool list. */
  summary: string;
  /** The longer text that the reference and `get_mcp_tool_handbook` add to the summary. */
  description?: string;
  effect: Effect | { argument: string; values: Record<string, Effect> };
  /** Further effects that the tool may ask for while it runs, each with a description of when it does. */
  escalates?: Partial<Record<Effect, string>>;
  /** Set if the text that the tool handles must be erasable, so the journal keeps none of it. */
  private?: boolean;
  /** The tool sets that list the tool, besides its own server's set and `all`. */
  sets: string[];
  /** The tool sets that listed it in an earlier release. They still answer when it is called by name. */
  unlistedIn?: string[];
  input: JsonSchema;
  output: JsonSchema;
}

export interface ServerSpec {
  name: string;
  title: string;
  description: string;
  instructions: string;
  tags: string[];
  tools: ToolSpec[];
}
