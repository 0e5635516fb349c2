const CONTROLS = 'button, a, label, input[type=checkbox], input[type=radio], summary, [role=option]';

function meaningOf(control: Element): string {
  const states = ['aria-label', 'aria-pressed'].map((name) => control.getAttribute(name));
  return JSON.stringify([control.textContent, ...states]);
}

/**
 * Drops the second click of a double click if it finds another control under the pointer, or the same one
 * with another meaning. The first click may have closed a dialog, removed a row or turned Revoke into Readmit.
 */
export function guardDoubleClicks(): void {
  let first: { control: Element; meaning: string } | undefined;
  const onClick = (event: MouseEvent): void => {
    const control = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
    if (event.detail < 2) {
      first = control ? { control, meaning: meaningOf(control) } : undefined;
    } else if (control && (control !== first?.control || meaningOf(control) !== first.meaning)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  window.addEventListener('click', onClick, { capture: true });
}
