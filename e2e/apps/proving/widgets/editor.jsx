import { editor } from 'monaco-editor/editor';

export function mount(root) {
  root.style.height = '150px';
  // A blinking cursor is an interval, which each action would wait for.
  const monaco = editor.create(root, { value: 'first line\nsecond line', cursorBlinking: 'solid' });
  monaco.onDidChangeModelContent(() => (window.held.text = monaco.getValue()));
}
