import { EventEmitter } from 'node:events';
import { ToolError } from '../../base/tool-error.ts';
import type { Effect } from '../catalog/spec.ts';
import type { Settings } from '../settings/settings.ts';
import type { AppAddress, Preview } from './call.ts';

/** A person cannot review more requests than this. An agent that goes past it is probably in a loop. */
const MAX_WAITING_PER_AGENT = 50;

export interface ApprovalRequest {
  id: string;
  callId: string;
  agent: string;
  tool: string;
  effect: Effect;
  arguments: Record<string, unknown>;
  place?: Omit<AppAddress, 'gone'>;
  preview?: Preview;
  /** The script that makes this call, whose calls can be approved as one group. */
  script?: { callId: string; arguments: Record<string, unknown> };
  /** The person approved an earlier form of this request, and then its target changed. */
  targetChanged: boolean;
  /** The person has denied or edited this same call before, so no grant covers it. */
  contested: boolean;
  /** The person's own text for the preview's `editableArgument`, which an approval then runs. */
  draft?: string;
  requestedAt: number;
  lapsesAt: number;
}

/** An approval can also cover the rest of its script, or its agent's later calls of this tool on this app. */
export type Span = 'once' | 'script' | 'connection' | 'always';

export interface Approval {
  approved: true;
  /** The person's own text for the preview's `editableArgument`. By default it is the request's draft. */
  edited?: string;
  span?: Span;
}

export type Decision = Approval | { approved: false; reason?: string };

/** What the gate passes along with a request, to end it early and to handle the person's edits. */
interface Asker {
  cancelled: AbortSignal;
  gone?: AbortSignal;
  /** Throws if the call cannot run with this text. */
  checkEdit(argument: string, text: string): void;
  /** `text` is undefined when the person discards their edit. */
  onDraft(text: string | undefined): void;
}

export function editableArgumentOf(preview: Preview | undefined): string | undefined {
  return preview && 'editableArgument' in preview ? preview.editableArgument : undefined;
}

/**
 * The calls that wait for a person's decision. Only the window and the terminal of `sightline
 * serve` can call `decide`.
 */
export class Approvals extends EventEmitter<{ requested: [ApprovalRequest]; changed: [] }> {
  readonly #settings: Settings;
  readonly #waiting = new Map<
    string,
    { request: ApprovalRequest; asker: Asker; end(outcome: Decision | ToolError): void }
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

  /**
   * Keeps the person's edit with the request, so that it survives when the window shows another
   * request. Calling this without `text` discards the edit.
   */
  saveDraft(id: string, text?: string): void {
    const waiting = this.#waiting.get(id);
    if (!waiting || !editableArgumentOf(waiting.request.preview)) return;
    waiting.request.draft = text;
    waiting.asker.onDraft(text);
  }

  /**
   * Returns false if the request is no longer waiting. If the person's edit is invalid, this throws
   * and the request goes on waiting.
   */
  decide(id: string, decision: Decision): boolean {
    const waiting = this.#waiting.get(id);
    if (!waiting) return false;
    if (!decision.approved) {
      waiting.end(decision);
      return true;
    }
    const { request, asker } = waiting;
    const argument = editableArgumentOf(request.preview);
    const edited = decision.edited ?? request.draft;
    if (argument && edited !== undefined) {
      asker.checkEdit(argument, edited);
      this.saveDraft(id, edited);
    }
    waiting.end({ ...decision, edited });
    return true;
  }

  /**
   * Waits for the person's decision. Rejects if nobody decides in time, or if the asker's
   * `cancelled` or `gone` signal aborts.
   */
  ask(question: Omit<ApprovalRequest, 'requestedAt' | 'lapsesAt'>, asker: Asker): Promise<Decision> {
    const { cancelled, gone } = asker;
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
        this.#waiting.set(request.id, { request, asker, end });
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
