import type { Component, Definition, Edit, Listener, Path, Sections } from '../../core/adapter.ts';
import { listed, PageError } from '../../core/errors.ts';
import { Identified } from '../../core/ids.ts';
import { isPasswordField, MASK } from '../../core/secrets.ts';
import { withEdits } from '../../values/edits.ts';
import { accessorsOf, type Bag, isFunction, lazyView, methodsOf } from '../../values/kinds.ts';
import { ABSENT } from '../../values/paths.ts';
import { peek } from '../../values/peek.ts';
import { listenersOf } from './listeners.ts';

const UNSEEN = 'script, style, link, template, noscript, [data-sightline]';
const LAYOUT = 'div:not([id], [role]), span:not([id], [role]), slot, tbody, thead, svg *';
/** These properties hold a field's current state, which its attributes do not reflect. */
const FIELD_STATE = ['value', 'checked', 'selected', 'open'];
/** Writing these would run code, which needs the user's approval. */
const RUNS_CODE = /^(on.*|srcdoc|innerHTML|outerHTML)$/i;
/** Matches the internal fields of Lit and similar libraries. */
const INTERNAL = /^(_\$|__|render(Root|Options)$|(isUpdatePending|hasUpdated|updateComplete)$)/;

const components = new WeakMap<Element, DomComponent>();

export function componentFor(element: Element): DomComponent {
  const component = components.get(element) ?? new DomComponent(element);
  components.set(element, component);
  return component;
}

export function isCustom(element: Element): boolean {
  return customElements.get(element.localName) !== undefined;
}

export function partsOf(element: Element): Element[] {
  return [...(element.shadowRoot?.children ?? []), ...element.children].filter(
    (part) => !part.matches(UNSEEN),
  );
}

export function parentOf({ parentNode }: Element): Element | undefined {
  const above = parentNode instanceof ShadowRoot ? parentNode.host : parentNode;
  return above instanceof Element && above !== document.documentElement ? above : undefined;
}

/** An element as a component: attributes are its props, and a custom element's own fields its state. */
export class DomComponent extends Identified implements Component {
  readonly framework = 'dom';
  readonly element: Element;

  constructor(element: Element) {
    super();
    this.element = element;
  }

  get name(): string {
    return this.element.localName;
  }

  get key(): string | undefined {
    return this.element.getAttribute('id') ?? undefined;
  }

  isMounted(): boolean {
    return this.element.isConnected;
  }

  isWrapper(): boolean {
    return (
      this.element.matches(LAYOUT) && (this.element.firstElementChild !== null || !this.element.textContent)
    );
  }

  parent(): Component | undefined {
    const above = parentOf(this.element);
    return above && componentFor(above);
  }

  children(): Component[] {
    return partsOf(this.element).map(componentFor);
  }

  elements(): Element[] {
    return [this.element];
  }

  read(unmasked = false): Sections {
    const { element } = this;
    const fields = element as unknown as Bag;
    const hide = (name: string, value: unknown): unknown =>
      !unmasked && name === 'value' && isPasswordField(element) ? MASK : value;
    const methods = isCustom(element) ? methodsOf(element, HTMLElement.prototype) : [];
    const props = Object.fromEntries(
      [...element.attributes].map(({ name, value }) => [name, hide(name, value)]),
    );
    return {
      props,
      state: lazyView(this.#stateNames(), (name) => hide(name, peek(element, name))),
      methods: lazyView([...methods.filter((name) => !INTERNAL.test(name)), 'click', 'focus'], (name) => {
        const method = fields[name];
        return isFunction(method) ? method.bind(element) : undefined;
      }),
    };
  }

  check([section, key = '', ...rest]: Path, value?: unknown): void {
    if (section === 'state' && this.#stateNames().includes(key) && !RUNS_CODE.test(key)) return;
    if (section === 'props' && key && rest.length === 0 && !RUNS_CODE.test(key)) {
      attributeText(value);
      return;
    }
    throw new PageError(
      'INVALID_ARGUMENT',
      `${section ?? ''}.${key} of <${this.name}> cannot be written.`,
      `Write an attribute that holds no code, as props.NAME, or under state one of: ${listed(this.#stateNames())}.`,
    );
  }

  write(edits: Edit[]): undefined {
    const fields = this.element as unknown as Bag;
    for (const { path, value } of edits) {
      const [section, key = '', ...rest] = path;
      if (section === 'state') fields[key] = withEdits(fields[key], [{ path: rest, value }]);
      else if (value === ABSENT) this.element.removeAttribute(key);
      else this.element.setAttribute(key, attributeText(value));
    }
  }

  listeners(): Listener[] {
    const inner = this.element.shadowRoot?.querySelectorAll('*') ?? [];
    return [this.element, ...inner].flatMap(listenersOf);
  }

  definition(): Definition {
    return { code: customElements.get(this.name) };
  }

  #stateNames(): string[] {
    const { element } = this;
    if (!isCustom(element)) {
      const text =
        element.childElementCount === 0 && !('value' in element && element.matches('input, textarea'))
          ? ['textContent']
          : [];
      return [
        ...FIELD_STATE.filter(
          (name) => name in element && element.matches('input, textarea, select, option, details, dialog'),
        ),
        ...text,
      ];
    }
    const names = [
      ...Object.keys(element).filter((key) => !isFunction(peek(element, key))),
      ...accessorsOf(element, HTMLElement.prototype),
    ];
    return names.filter((name) => !INTERNAL.test(name));
  }
}

function attributeText(value: unknown): string {
  if (typeof value === 'string' && URL.parse(value)?.protocol !== 'javascript:') return value;
  throw new PageError(
    'INVALID_ARGUMENT',
    'An attribute takes text, and no script.',
    'Pass a string, or write under state.',
  );
}
