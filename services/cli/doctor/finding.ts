export interface Finding {
  /** `note` marks an optional part that is not set up. */
  state: 'ok' | 'note' | 'failed';
  text: string;
  remedy?: string;
}

/** Throws a ToolError if the part that it checks is broken. */
export type Check = (signal: AbortSignal) => Finding | Promise<Finding>;

export const ok = (text: string): Finding => ({ state: 'ok', text });
export const note = (text: string, remedy?: string): Finding => ({ state: 'note', text, remedy });
