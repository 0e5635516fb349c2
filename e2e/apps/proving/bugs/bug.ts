import type { Target } from '../journeys.ts';
import type { ProvingApp } from '../serve.ts';

export interface Patch {
  /** Relative to the app's folder. */
  file: string;
  oldText: string;
  newText: string;
}

export interface Element {
  target: Target;
  /** Matches the same element, for tools that take selectors. */
  css: string;
}

export type BugStep =
  | (Element & { do: 'click' })
  | (Element & { do: 'fill'; value: string })
  | (Element & { do: 'type_text'; text: string })
  | { do: 'navigate_page'; action: 'reload' };

export interface Bug {
  name: string;
  app: ProvingApp;
  complaint: string;
  /** Correct code that the app gains first, where it has no place for the mistake. The fix leaves it. */
  groundwork?: Patch[];
  /** The mistake. The fix is its reverse. */
  patch: Patch;
  /** For each line at fault, a text that starts on it and occurs once in the patched file. */
  fault: string[];
  /** A wrong value behind the symptom, as JSON would hold it. The symptom itself does not count. */
  wrongValue?: RegExp;
  /** Words from the complaint or the screen that lead a search of the source towards the fault. */
  searches: string[];

  /** The signed-in page on which the steps start. */
  path: string;
  /** The last step shows the symptom, and the others lead to its place. */
  steps: BugStep[];
  /** The steps follow one another with no wait. */
  isHurried?: true;
  /** The server answers this request only after a later one for the same path. */
  slowRequest?: string;
  /** For a fault in CSS, the element and the property that the complaint points to. */
  style?: Element & { property: string };

  /** What the screen shows after the steps with the bug, and without it. With `style`, these are its values. */
  wrong: string;
  right: string;
  /** Matches a report of the steps' effects only without the bug, where `right` cannot tell that. */
  cured?: RegExp;
  /** The probe that someone would set after reading a function that ran. `line` is a part of the line's text. */
  probe?: { file: string; line: string; values: string[] };
}

export const click = (role: string, name: string, css: string): BugStep => ({
  do: 'click',
  target: { role, name },
  css,
});

export const fill = (role: string, name: string, css: string, value: string): BugStep => ({
  do: 'fill',
  target: { role, name },
  css,
  value,
});

export const labelled = (label: string): string => `[aria-label="${label}"]`;

export const clickButton = (label: string): BugStep => click('button', label, labelled(label));

export const fixOf = ({ patch }: Bug): Patch => ({
  file: patch.file,
  oldText: patch.newText,
  newText: patch.oldText,
});
