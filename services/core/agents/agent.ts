export const TRANSPORTS = ['stdio', 'http', 'api', 'bridge', 'window'] as const;
export type Transport = (typeof TRANSPORTS)[number];

export const PERSON_NAME = 'You';

export interface AgentInfo {
  name: string;
  transport: Transport;
  connected: boolean;
  paused: boolean;
  callCount: number;
  lastCall?: { tool: string; at: number };
  /** The app that the agent last addressed or opened. */
  sessionId?: string;
}

/** One name that calls tools. It stays the same object when it reconnects, so servers may key state by it. */
export class Agent {
  readonly name: string;
  readonly #onChange: () => void;
  readonly #isPaused: () => boolean;
  transport: Transport;
  connections = 0;
  runningCalls = 0;
  /**
   * For a second copy of a client, such as `codex-2`, the name of the first. The first one's pauses
   * and restrictive rules apply to the copy too.
   */
  copyOf?: string;
  /** The session of the agent's current page in Sightline's browser. Neural Link tools use it by default. */
  pageSessionId?: string;
  /** The folder that its last call came from. */
  project?: string;
  /** The projects that the agent has chosen, by the project that its connection came with. */
  readonly #projects = new Map<string, string>();
  #sessionId?: string;
  #callCount = 0;
  #lastCall?: AgentInfo['lastCall'];

  constructor(name: string, transport: Transport, onChange: () => void, isPaused = () => false) {
    this.name = name;
    this.transport = transport;
    this.#onChange = onChange;
    this.#isPaused = isPaused;
  }

  get paused(): boolean {
    return this.#isPaused();
  }

  /** The person's own calls, from the window, need nobody's approval. */
  get isPerson(): boolean {
    return this.transport === 'window';
  }

  noteCall(tool: string): void {
    this.#callCount++;
    this.#lastCall = { tool, at: Date.now() };
    this.#onChange();
  }

  projectFor(given: string): string {
    return this.#projects.get(given) ?? given;
  }

  /** Two windows of one editor share an agent, so only the connections that work on `from` move. */
  moveProject(from: string, to: string): void {
    const moved = [...this.#projects].filter(([, chosen]) => chosen === from).map(([given]) => given);
    for (const given of moved.length > 0 ? moved : [from]) this.#projects.set(given, to);
  }

  forgetProjects(): void {
    this.#projects.clear();
  }

  noteSession(sessionId: string): void {
    this.#sessionId = sessionId;
  }

  toJSON(): AgentInfo {
    return {
      name: this.name,
      transport: this.transport,
      connected: this.connections > 0,
      paused: this.paused,
      callCount: this.#callCount,
      lastCall: this.#lastCall,
      sessionId: this.#sessionId,
    };
  }
}
