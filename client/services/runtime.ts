import type { Component } from '../core/adapter.ts';
import type { Client } from '../core/client.ts';
import { isFolded } from '../core/components.ts';
import { PageError } from '../core/errors.ts';
import { realTimeout } from '../core/scheduling.ts';
import { locateFunction } from '../sources/locate.ts';
import { describeElement } from '../values/describe.ts';
import { tokensOf } from '../values/fit.ts';
import { functionName, isFunction } from '../values/kinds.ts';
import type { RenderLog } from './render-log.ts';
import type { Budget } from './snapshot.ts';

interface RenderQuery extends Budget {
  componentId?: string;
  className?: string;
  reset?: boolean;
  wrappers?: boolean;
}

const MAX_LOCATED_LISTENERS = 30;
const NOTE_TOKENS = 120;
const RELOAD_DELAY_MS = 50;

/** The methods that locate components' code and report how it runs. */
export function runtimeMethods({ components }: Client, renders: RenderLog) {
  const mounted = (className: string): [Component, ...Component[]] => {
    const [first, ...others] = components.named(className);
    if (first) return [first, ...others];
    throw new PageError(
      'NOT_FOUND',
      `No component called "${className}" is mounted.`,
      'get_component_tree lists those that are.',
    );
  };

  return {
    async locate_component({ id, className = '' }: { id?: string; className?: string }) {
      const component = id === undefined ? mounted(className)[0] : components.get(id);
      const { code, file, position } = component.definition();
      const { name, framework } = component;
      return {
        className: name,
        id: component.id,
        framework,
        file,
        position: position ?? (await locateFunction(code, name)),
      };
    },

    async inspect_class({ className }: { className: string }) {
      const all = mounted(className);
      await all[0].learnNames?.();
      const names = Object.entries(all[0].read()).map(
        ([section, values]) => [section, Object.keys(values as object)] as const,
      );
      const sections = Object.fromEntries(names.filter(([, keys]) => keys.length > 0));
      return { className, framework: all[0].framework, mounted: all.length, ...sections };
    },

    async explain_renders(query: RenderQuery) {
      const {
        componentId,
        className,
        reset,
        wrappers = false,
        detail = 'full',
        maxTokens = Infinity,
      } = query;
      const only = componentId === undefined ? undefined : components.get(componentId);
      let folded = 0;
      const passes = (component: Component): boolean => {
        if (only) return component === only;
        if (className !== undefined) return component.name === className;
        const isShown = wrappers || !isFolded(component, detail);
        if (!isShown && detail === 'brief') folded++;
        return isShown;
      };
      const groups = await renders.groups(passes);
      let room = maxTokens - NOTE_TOKENS;
      const shown = groups.filter((group) => (room -= tokensOf(group)) >= 0);
      const notes = [
        !renders.isRecording &&
          "So far only renders during agents' actions were counted. All are counted from now on, until five minutes after the last call or action.",
        shown.length < groups.length &&
          `${groups.length - shown.length} more with fewer renders: pass a className.`,
        folded > 0 && 'folded: library components that rendered too; wrappers: true lists them.',
      ];
      if (reset) renders.reset();
      renders.record();
      return {
        components: shown,
        folded: folded || undefined,
        note: notes.filter(Boolean).join(' ') || undefined,
      };
    },

    async get_dom_event_listeners({ componentId }: { componentId: string }) {
      const listeners = components.get(componentId).listeners();
      const described = listeners.map(async ({ event, handler, element }, index) => {
        const position = index < MAX_LOCATED_LISTENERS ? await locateFunction(handler) : undefined;
        const name = isFunction(handler) ? functionName(handler) : 'handleEvent';
        return {
          event,
          handler: name || 'anonymous',
          element: element && describeElement(element),
          source: position && { $place: { position } },
        };
      });
      const note = `Only the first ${MAX_LOCATED_LISTENERS} listeners were looked up in the source.`;
      return {
        listeners: await Promise.all(described),
        note: listeners.length > MAX_LOCATED_LISTENERS ? note : undefined,
      };
    },

    get_dom_event_summary() {
      const byEvent = new Map<string, number>();
      const byComponent = new Map<string, number>();
      const count = (counts: Map<string, number>, key: string): unknown =>
        counts.set(key, (counts.get(key) ?? 0) + 1);
      let totalEvents = 0;
      for (const match of components.find(() => true)) {
        const component = match();
        for (const { event } of component.relaysListeners?.() ? [] : component.listeners()) {
          totalEvents++;
          count(byEvent, event);
          count(byComponent, component.name);
        }
      }
      return {
        totalEvents,
        byEvent: Object.fromEntries(byEvent),
        byComponent: Object.fromEntries(byComponent),
      };
    },

    reload_page() {
      realTimeout(() => location.reload(), RELOAD_DELAY_MS);
      return { status: 'reloading' };
    },

    async wait_for_load() {
      if (document.readyState !== 'complete')
        await new Promise((resolve) => addEventListener('load', resolve));
    },
  };
}
