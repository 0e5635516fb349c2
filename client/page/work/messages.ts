import { causedTurnCount, currentWork, enter, finish, schedule, type Step } from './work.ts';
import { onConstruct, wrap } from './wrap.ts';

/**
 * The page cannot see a worker's timers and renders, so an action waits this long for the worker's
 * next message.
 */
const FIRST_REPLY_MS = 500;
const NEXT_REPLY_MS = 80;

/** Follows schedulers that post to themselves, as React's does, and apps in workers, as Neo.mjs's are. */
export function followMessages(): void {
  const peers = new WeakMap<object, MessagePort>();
  const posted = new WeakMap<object, { step?: Step; turns: number }>();
  const heard = new WeakSet<object>();
  let conversation: Step | undefined;

  const awaitWorkers = (giveUpMs: number): void => {
    finish(conversation);
    conversation = schedule(() => ({ site: 'worker', giveUpMs }));
  };
  const onMessage = (event: Event): void => {
    const local = event.target && posted.get(event.target);
    if (!local) {
      enter(conversation, event);
      if (currentWork()) awaitWorkers(NEXT_REPLY_MS);
      return;
    }
    // A scheduler has at most one message pending, so one posted earlier may carry the action's
    // render.
    enter(local.step ?? (local.turns === causedTurnCount() ? undefined : 'action'), event);
    finish(local.step);
  };
  const listen = (target: EventTarget): void => {
    if (!heard.has(target)) target.addEventListener('message', onMessage, true);
    heard.add(target);
  };

  onConstruct('MessageChannel', ({ port1, port2 }) => {
    peers.set(port1, port2).set(port2, port1);
    [port1, port2].forEach(listen);
  });
  for (const prototype of [MessagePort.prototype, Worker.prototype]) {
    wrap<EventTarget>(prototype, 'postMessage', (proceed, args, sender) => {
      const peer = peers.get(sender);
      if (peer) {
        finish(posted.get(peer)?.step);
        const step = schedule(() => ({ giveUpMs: FIRST_REPLY_MS }));
        posted.set(peer, { step, turns: causedTurnCount() });
      } else {
        listen(sender);
        const isReply = (args[0] as { action?: unknown } | null | undefined)?.action === 'reply';
        if (currentWork()) awaitWorkers(isReply ? NEXT_REPLY_MS : FIRST_REPLY_MS);
      }
      return proceed(args);
    });
  }
}
