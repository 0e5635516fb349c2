// Code editors and terminals take keys in one element, often a hidden one, and draw their text in others.

interface EditContext {
  text: string;
  updateSelection(start: number, end: number): void;
}

export interface CodeEditor {
  root: Element;
  /** The element that takes the keys. */
  input: Element;
  isTerminal: boolean;
  /** The text that is drawn. An editor draws only the lines near its viewport. */
  text(): string;
  /** Whether there may be lines that are not drawn. */
  isPartial(): boolean;
  /** Set only for an unrecognized editor, which may have no select-all shortcut. */
  selectAll?(): void;
}

/** Editors have no standard markup, so the common ones are recognized by their class names. */
const KINDS = [
  { root: '.monaco-editor', input: '.native-edit-context, .inputarea', line: '.view-lines > .view-line' },
  { root: '.cm-editor', input: '.cm-content', line: '.cm-line' },
  { root: '.CodeMirror', input: 'textarea', line: '.CodeMirror-code .CodeMirror-line' },
  { root: '.ace_editor', input: '.ace_text-input', line: '.ace_line' },
  { root: '.xterm', input: '.xterm-helper-textarea', line: '.xterm-rows > div', isTerminal: true },
];
const ROOTS = KINDS.map(({ root }) => root).join();
const INPUTS = KINDS.map(({ root, input }) => `${root} :is(${input})`).join();

export const hasEditContext = (element: Element): boolean =>
  (element as { editContext?: object | null }).editContext != null;

/** Whether the element takes the keys of a code editor or a terminal. */
export const isCodeInput = (element: Element): boolean =>
  hasEditContext(element) || (element.matches('textarea, [role=textbox]') && element.matches(INPUTS));

/** The editor that the element is a part of. */
export function codeEditorOf(element: Element): CodeEditor | undefined {
  const root = element.closest(ROOTS);
  const kind = KINDS.find((known) => root?.matches(known.root));
  const input = kind && root?.querySelector(kind.input);
  if (root && input) {
    return {
      root,
      input,
      isTerminal: kind.isTerminal ?? false,
      text: () => drawnText(root, kind.line),
      isPartial: () => isPartial(root, kind.line),
    };
  }
  if (!hasEditContext(element)) return undefined;
  const { editContext } = element as Element & { editContext: EditContext };
  return {
    root: element,
    input: element,
    isTerminal: false,
    text: () => editContext.text,
    isPartial: () => false,
    selectAll: () => editContext.updateSelection(0, editContext.text.length),
  };
}

function isPartial(root: Element, selector: string): boolean {
  if (root.matches('.cm-editor')) return root.querySelector('.cm-gap') !== null;
  const lines = [...root.querySelectorAll<HTMLElement>(selector)];
  const { top, bottom } = root.getBoundingClientRect();
  const isCut = (line: Element): boolean => {
    const box = line.getBoundingClientRect();
    return box.top < top || box.bottom >= bottom;
  };
  return (
    lines.some(isCut) ||
    (root.matches('.monaco-editor') && lines.every((line) => line.offsetTop >= line.offsetHeight * 2))
  );
}

function drawnText(root: Element, selector: string): string {
  // Monaco reuses the elements of its lines, so their order in the DOM is not that on the screen.
  return [...root.querySelectorAll(selector)]
    .map((line) => ({
      top: line.getBoundingClientRect().top,
      text: line.querySelector('.cm-placeholder') ? '' : line.textContent,
    }))
    .sort((a, b) => a.top - b.top)
    .map(({ text }) => text.replaceAll('\u00a0', ' ').replaceAll('\u200b', ''))
    .join('\n')
    .trimEnd();
}
