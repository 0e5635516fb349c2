import { setTimeout as sleep } from 'node:timers/promises';
import type { Step } from '../../e2e/apps/proving/journeys.ts';

/** An agent thinks between two steps, and meanwhile the page's animations end. */
export const THINKING_MS = 350;

/** A tool that can take the steps of a journey. */
export interface Player {
  name: string;
  /** Its browser's profile folder, where that is known. */
  profile?: string;
  open(url: string): Promise<unknown>;
  /** Work that is not timed, such as getting the id that the tool needs for an element. */
  prepare?(step: Step): Promise<unknown>;
  /** Takes the step, and gives the text from which an agent learns its result. */
  play(step: Step): Promise<string>;
  close(): Promise<unknown>;
}

export interface Played {
  step: Step;
  ms: number;
  reply: string;
  isShown: boolean;
}

export const shows = (reply: string, { shows }: Step): boolean => reply.includes(shows);

export async function playJourney(player: Player, url: string, steps: Step[]): Promise<Played[]> {
  await player.open(url);
  const played: Played[] = [];
  for (const step of steps) {
    await sleep(THINKING_MS);
    await player.prepare?.(step);
    const startedAt = performance.now();
    const reply = await player.play(step).catch((error: unknown) => {
      console.error(`${player.name}, "${step.title}": ${String(error).slice(0, 160)}`);
      return undefined;
    });
    const ms = performance.now() - startedAt;
    played.push({ step, ms, reply: reply ?? '', isShown: reply !== undefined && shows(reply, step) });
  }
  return played;
}
