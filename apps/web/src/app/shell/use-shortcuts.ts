import { useEffect } from 'react';

const TAKES_KEYS = 'input:not([type=checkbox]), textarea, [role=combobox], [role=menu], [role=listbox]';

/** What a dialog or the drawer covers is marked as hidden, and so is out of reach here too. */
const isInReach = (control: HTMLElement): boolean =>
  control.checkVisibility() && !control.closest('[aria-hidden=true], [inert]');

function press(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target instanceof Element && event.target.closest(TAKES_KEYS)) return;
  const control = [...document.querySelectorAll<HTMLElement>('[aria-keyshortcuts]')].find(
    (candidate) => candidate.getAttribute('aria-keyshortcuts') === event.key && isInReach(candidate),
  );
  if (!control) return;
  event.preventDefault();
  if (control instanceof HTMLButtonElement) control.click();
  else control.focus();
}

/** Makes `aria-keyshortcuts` true: its key clicks a button, and moves the focus to anything else. */
export function useShortcuts(): void {
  useEffect(() => {
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  }, []);
}
