import { EventEmitter } from 'node:events';
import type { Effect } from '../catalog/spec.ts';
import type { Settings } from '../host/settings.ts';
import type { Place, Preview } from './call.ts';
import { ToolError } from './tool-error.ts';

/** More than a person can read; past it, an agent is looping. */
const MAX_WAITING_PER_AGENT = 50;

export interface ApprovalRequest {
  id: string;
  callId: string;
  agent: string;
  tool: string;
  effect: Effect;
  arguments: Record<string, unknown>;
  place?: Omit<Place, 'gone'>;
  preview?: Preview;
  /** The script that makes this call, whose calls can be approved as one group. */
  script?: { callId: string; arguments: Record<string, unknown> };
  /** The person approved an earlier form of this request, and then its target changed. */
  targetChanged: boolean;
  requestedAt: number;
  lapsesAt: number;
}

export type Decision =
  | {
      approved: true;
      /** The person's own text for the preview's `editableArgument`. */
      edited?: string;
      /** Also approves the rest of this script, or this agent's later calls of this tool on this app. */
      span?: 'once' | 'script' | 'connection' | 'always';
    }
  | { approved: false; reason?: string };

/** The calls that wait for a person. Only the window and the terminal of `serve` hold a way to `decide`. */
export class Approvals extends EventEmitter<{ requested: [ApprovalRequest]; changed: [] }> {
  readonly #settings: Settings;
  readonly #waiting = new Map<
    string,
    { request: ApprovalRequest; end(outcome: Decision | ToolError): void }
  >();
  #attendants = 0;

  constructor(settings: Settings) {
    super();
    this.#settings = settings;
  }

  get attended(): boolean {
    return this.#attendants > 0;
  }

  /** Says that a person can be asked, until the returned function is called. */
  attend(): () => void {
    this.#attendants++;
    return () => {
      if (--this.#attendants > 0) return;
      for (const waiting of this.#waiting.values()) waiting.end(lapsed('nobody is there to ask any more'));
    };
  }

  list(): ApprovalRequest[] {
    return [...this.#waiting.values()].map(({ request }) => request);
  }

  /** False if the request no longer waits. */
  decide(id: string, decision: Decision): boolean {
    const waiting = this.#waiting.get(id);
    waiting?.end(decision);
    return waiting !== undefined;
  }

  /** Rejects when the request lapses: on time, on `cancelled`, or when its page is `gone`. */
  ask(
    question: Omit<ApprovalRequest, 'requestedAt' | 'lapsesAt'>,
    { cancelled, gone }: { cancelled: AbortSignal; gone?: AbortSignal },
  ): Promise<Decision> {
    if (this.list().filter(({ agent }) => agent === question.agent).length >= MAX_WAITING_PER_AGENT) {
      throw new ToolError(
        'TOO_LARGE',
        `${MAX_WAITING_PER_AGENT} of your calls already wait for approval.`,
        'Wait for those to be decided.',
      );
    }
    const { approvalLapseMs } = this.#settings.current;
    const request = { ...question, requestedAt: Date.now(), lapsesAt: Date.now() + approvalLapseMs };

    return new Promise((resolve, reject) => {
      const onCancelled = (): void => end(ToolError.from(cancelled.reason));
      const onGone = (): void => end(lapsed('its page reloaded or closed'));
      const timer = setTimeout(() => end(lapsed('nobody decided in time')), approvalLapseMs);
      const end = (outcome: Decision | ToolError): void => {
        clearTimeout(timer);
        cancelled.removeEventListener('abort', onCancelled);
        gone?.removeEventListener('abort', onGone);
        if (this.#waiting.delete(request.id)) this.emit('changed');
        if (outcome instanceof ToolError) reject(outcome);
        else resolve(outcome);
      };

      if (cancelled.aborted) onCancelled();
      else if (gone?.aborted) onGone();
      else {
        cancelled.addEventListener('abort', onCancelled);
        gone?.addEventListener('abort', onGone);
        this.#waiting.set(request.id, { request, end });
        this.emit('changed');
        this.emit('requested', request);
      }
    });
  }
}

function lapsed(cause: string): ToolError {
  return new ToolError(
    'LAPSED',
    `The request for approval lapsed: ${cause}. It was not carried out.`,
    'Check the current state, and call again if it is still needed.',
  );
}
