import type { Agent } from '../../core/agents/agent.ts';
import type { Call } from '../../core/pipeline/call.ts';

export interface Place {
  pageId: string;
  url: string;
}

/** Runs code of Sightline's own that only looks. `source` is a function that takes an element. */
export interface Screen {
  /** Gives a result for the body of each frame. */
  inFrames(source: string): Promise<unknown[]>;
  onElement(ref: string, source: string): Promise<unknown>;
  url(): string;
}

export interface ReplayTab {
  pageId: string;
  /** The messages of the errors that its page did not catch. */
  uncaught: string[];
  /** Closes every tab that the replay has opened. */
  close(): Promise<void>;
}

/** What exported tests need from the browser and the patches. The composition root supplies it. */
export interface ReplayBrowser {
  /** Undefined if the page has closed, or is not for this agent to see. */
  screenOf(agent: Agent, pageId: string): Screen | undefined;
  /** Names the patches of these pages, in force or saved, that a tab can be run without. */
  patchesOf(places: Place[]): string[];
  /** Opens a blank tab with no cookies or storage. With `sharing`, it joins the tabs opened before it. */
  open(call: Call, places: Place[], options: { isPatched: boolean; sharing: boolean }): Promise<ReplayTab>;
}
