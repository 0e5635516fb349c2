export interface Finding {
  /** A note is for a part that is optional, and not set up. */
  state: 'ok' | 'note' | 'failed';
  text: string;
  remedy?: string;
}

/** Throws a ToolError if the hop is broken. */
export type Check = (signal: AbortSignal) => Finding | Promise<Finding>;

export const ok = (text: string): Finding => ({ state: 'ok', text });
export const note = (text: string, remedy?: string): Finding => ({ state: 'note', text, remedy });
