import { join } from 'node:path';
import type { Logger } from 'pino';
import { z } from 'zod';
import { messageOf } from '../../base/errors.ts';
import { StateFile } from '../../base/files/state-file.ts';
import { ToolError } from '../../base/tool-error.ts';
import { type Agent, TRANSPORTS } from './agent.ts';

const MAX_NAMED = 2;

const choiceSchema = z.object({ name: z.string(), transport: z.enum(TRANSPORTS), paused: z.boolean() });
const fileSchema = z.object({ version: z.literal(1), all: z.boolean(), agents: z.array(choiceSchema) });

/** What the person chose for one agent: to pause it, or to let it run although all others are paused. */
type Choice = z.infer<typeof choiceSchema>;

export interface PauseState {
  /** Whether Pause all is in force, perhaps with exceptions. */
  all: boolean;
  /** The agents that the person has resumed since Pause all. */
  exceptions: string[];
  /** The state in a few words, for the status bar, the tray and the terminal. Absent if nobody is paused. */
  summary?: string;
}

/**
 * Records which agents are paused. A choice for one agent is kept apart from Pause all, and both
 * survive a restart.
 */
export class Pauses {
  readonly #file: StateFile<z.infer<typeof fileSchema>>;
  readonly #choices = new Map<string, Choice>();
  #all = false;

  constructor(home: string, log: Logger) {
    this.#file = new StateFile(join(home, 'pauses.json'), fileSchema);
    try {
      const { all = false, agents = [] } = this.#file.read() ?? {};
      this.#all = all;
      for (const choice of agents) this.#choices.set(choice.name, choice);
    } catch (error) {
      // The unreadable file may have paused any agent, so all are paused until the person resumes them.
      this.#all = true;
      log.error({ err: error }, `${this.#file.path} cannot be read, so all agents are paused`);
    }
  }

  get state(): PauseState {
    const namesOf = (paused: boolean): string[] =>
      this.choices.flatMap((choice) => (choice.paused === paused ? [choice.name] : []));
    const exceptions = namesOf(false);
    return { all: this.#all, exceptions, summary: summarize(this.#all, exceptions, namesOf(true)) };
  }

  get choices(): Choice[] {
    return [...this.#choices.values()];
  }

  holds(name: string): boolean {
    return this.choiceFor(name) ?? this.#all;
  }

  /** True if the agent is paused on its own, and false if it is an exception to Pause all. */
  choiceFor(name: string): boolean | undefined {
    return this.#choices.get(name)?.paused;
  }

  set({ name, transport }: Agent, paused: boolean): void {
    if (paused || this.#all) this.#choices.set(name, { name, transport, paused });
    else this.#choices.delete(name);
  }

  /** Starts or ends Pause all. This clears its exceptions, and leaves individually paused agents paused. */
  setAll(paused: boolean): void {
    this.#all = paused;
    for (const choice of this.choices) if (!choice.paused) this.#choices.delete(choice.name);
  }

  save(): void {
    try {
      this.#file.write({ version: 1, all: this.#all, agents: this.choices });
    } catch (error) {
      throw new ToolError(
        'UNAVAILABLE',
        `The change is in force, but will not outlast a restart: ${messageOf(error)}.`,
        `Make sure that ${this.#file.path} can be written.`,
      );
    }
  }
}

function summarize(all: boolean, exceptions: string[], paused: string[]): string | undefined {
  const list = (names: string[]): string =>
    names.length > MAX_NAMED ? `${names.length} agents` : names.join(' and ');
  if (all) return exceptions.length > 0 ? `Only ${list(exceptions)} may run` : 'All agents are paused';
  if (paused.length === 0) return undefined;
  return `${list(paused)} ${paused.length === 1 ? 'is' : 'are'} paused`;
}
