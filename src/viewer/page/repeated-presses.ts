/** Controls that are meant to be pressed several times running: arrows, zoom and the headers that sort. */
const REPEATABLE = ".stepper, .pager, .legend, th";

/**
 * A double click, or Enter held down, presses a button once. The first press may take the button away, and the second
 * would then reach whatever has come in its place, such as the next link's delete button.
 */
export function ignoreRepeatedPresses(): void {
  const ignore = (event: Event): void => {
    const control = event.target instanceof Element && event.target.closest("button, a");
    if (!control || control.closest(REPEATABLE)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", (event) => event.detail > 1 && ignore(event), { capture: true });
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && ignore(event), { capture: true });
}
