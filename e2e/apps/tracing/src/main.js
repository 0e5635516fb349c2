import { cart, neverCalled, square, total } from './pricing.js';
import { checkAge, loadAll, readSettings, remember } from './settings.js';

const show = (text) => (document.querySelector('output').textContent = text);

window.getterRuns = 0;
const account = {
  password: 'correct-horse-battery',
  get visits() {
    return ++window.getterRuns;
  },
};

const actions = {
  Total: () => show(`Total ${total(cart).sum}`),
  Tax: () => show(neverCalled(window.getterRuns)),
  Squares() {
    let area = 0;
    for (let side = 0; side < 200_000; side++) area += square(side);
    show(`Area ${area}`);
  },
  Swallow() {
    readSettings('{broken');
    checkAge('old');
    return loadAll();
  },
  Crash() {
    debugger; // eslint-disable-line no-debugger
    throw new Error('Out of paper');
  },
  Remember() {
    setTimeout(() => remember('dark', account.password), 20);
  },
  Account: () => show(`Keys: ${Object.keys(account).length}`),
  Report: async () => show((await import('./report.js')).report(cart)),
  Confirm() {
    if (confirm('Sure?')) show(`Confirmed ${total(cart).sum}`);
  },
  Leave() {
    remember('light', String(total(cart).sum));
    location.href = '/?left';
  },
};

for (const [name, action] of Object.entries(actions)) {
  const button = document.body.appendChild(document.createElement('button'));
  button.textContent = name;
  button.addEventListener('click', action);
  // The debugger pauses for this error between the press and the release.
  if (name === 'Swallow') button.addEventListener('mousedown', () => readSettings(''));
}
