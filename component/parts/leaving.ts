/**
 * Calls back when the user has left the input for another part of the page, until the signal ends that.
 * After a press of the mouse it waits for the release: a page that changed in between would move the
 * button away from under the pointer, and the click would be lost.
 */
export function onLeaving(input: HTMLElement, signal: AbortSignal, leave: () => void): void {
  let isPressed = false;
  // While the user is in another window, perhaps to look up a name, the input stays the active element.
  const check = (): void => {
    if (!isPressed && document.activeElement !== input) leave();
  };
  const release = (): void => {
    isPressed = false;
    check();
  };
  const options = { capture: true, signal };
  document.addEventListener('mousedown', () => (isPressed = true), options);
  document.addEventListener('mouseup', release, options);
  // A context menu swallows the release.
  document.addEventListener('keydown', release, options);
  input.addEventListener('blur', check, options);
}
