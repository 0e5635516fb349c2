import type { Component, Definition, Listener, Sections, Usage } from '../../core/adapter.ts';
import { PageError } from '../../core/errors.ts';
import { Identified } from '../../core/ids.ts';
import type { Position } from '../../protocol.ts';
import { framesOf } from '../../sources/stack.ts';
import { closest, currentOf, type Fiber, isComponent, nearest, walk } from './fiber.ts';
import { isAppServerInfo, type ServerInfo, serverInfosOf } from './server-info.ts';
import { isElement } from './wrappers.ts';

/** `componentFor` is passed in, because its module imports this one. */
type ClientComponentFor = (fiber: Fiber) => Component;

const components = new WeakMap<ServerInfo, ServerComponent>();

/** Whether a tree has a node for this fiber, or for a server component that returned it. */
export function isInTree(fiber: Fiber): boolean {
  return isComponent(fiber) || serverInfosOf(fiber).length > 0;
}

/** The components that a fiber stands for, outermost first: those on the server, and then its own. */
export function componentsAt(fiber: Fiber, clientFor: ClientComponentFor): Component[] {
  const onServer = serverInfosOf(fiber).map((info) => {
    const component = components.get(info) ?? new ServerComponent(info, fiber, clientFor);
    components.set(info, component);
    return component.seenAt(fiber);
  });
  return isComponent(fiber) ? [...onServer, clientFor(fiber)] : onServer;
}

export function componentsUnder(fiber: Fiber, clientFor: ClientComponentFor): Component[] {
  return nearest(fiber, isInTree).flatMap((child) => componentsAt(child, clientFor)[0] ?? []);
}

/** The component around `inner`, which is one of those that `fiber` stands for. */
export function parentOf(
  inner: Component,
  fiber: Fiber,
  clientFor: ClientComponentFor,
): Component | undefined {
  const here = serverInfosOf(fiber).length > 0 ? componentsAt(fiber, clientFor) : [];
  return here[here.indexOf(inner) - 1] ?? innermostAt(fiber.return, clientFor);
}

export function innermostAt(from: Fiber | null, clientFor: ClientComponentFor): Component | undefined {
  const fiber = closest(from, isInTree);
  const current = fiber && currentOf(fiber);
  return current ? componentsAt(current, clientFor).at(-1) : undefined;
}

/** It lasts until the server renders it again, which makes a new one with another id. */
export class ServerComponent extends Identified implements Component {
  readonly framework = 'react';
  readonly isOnServer = true;
  readonly #info: ServerInfo;
  readonly #clientFor: ClientComponentFor;
  #fiber: Fiber;

  constructor(info: ServerInfo, fiber: Fiber, clientFor: ClientComponentFor) {
    super();
    this.#info = info;
    this.#fiber = fiber;
    this.#clientFor = clientFor;
  }

  seenAt(fiber: Fiber): this {
    this.#fiber = fiber;
    return this;
  }

  get fiber(): Fiber {
    return currentOf(this.#fiber) ?? this.#fiber;
  }

  get name(): string {
    return this.#info.name || 'Anonymous';
  }

  get key(): string | undefined {
    return this.#info.key ?? undefined;
  }

  isMounted(): boolean {
    const current = currentOf(this.#fiber);
    return current !== undefined && serverInfosOf(current).includes(this.#info);
  }

  isWrapper(): boolean {
    return !isAppServerInfo(this.#info);
  }

  isLibrary(): boolean {
    return this.isWrapper();
  }

  parent(): Component | undefined {
    return parentOf(this, this.fiber, this.#clientFor);
  }

  children(): Component[] {
    const { fiber } = this;
    const here = componentsAt(fiber, this.#clientFor);
    const inner = here[here.indexOf(this) + 1];
    return inner ? [inner] : componentsUnder(fiber, this.#clientFor);
  }

  elements(): Element[] {
    const { fiber } = this;
    return (isElement(fiber) ? [fiber] : nearest(fiber, isElement)).map(
      ({ stateNode }) => stateNode as Element,
    );
  }

  read(): Sections {
    return { props: this.#info.props ?? {}, state: {} };
  }

  check(): never {
    const cause = `${this.name} is a server component, so nothing of it runs in the page.`;
    throw new PageError('UNSUPPORTED', cause, 'Write the state of a client component, or edit the file.');
  }

  write(): never {
    return this.check();
  }

  listeners(): Listener[] {
    return [];
  }

  /** React records where each element was made, and those that this component made lead into its function. */
  definition(): Definition {
    let stack: Error | null | undefined;
    walk(this.fiber, (fiber) => {
      const inner = serverInfosOf(fiber).find(({ owner }) => owner === this.#info);
      stack ??=
        inner?.debugStack ?? ((fiber._debugOwner as unknown) === this.#info ? fiber._debugStack : undefined);
      return !stack;
    });
    return { position: serverCallerIn(stack) };
  }

  usage(): Usage | undefined {
    return serverCallerIn(this.#info.debugStack);
  }
}

function serverCallerIn(error: Error | null | undefined): Position | undefined {
  const [, caller] = framesOf(error?.stack);
  return caller?.url.startsWith('about:')
    ? { url: caller.url, line: caller.line, column: caller.column }
    : undefined;
}
