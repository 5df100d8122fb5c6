// The second click of a double click may land on whatever the first has moved under the pointer, so it does not count.
// Buttons that step through a list are meant to be clicked quickly.
if (!window.touchlineClicks) {
  const DOUBLE_CLICK = 400; // milliseconds
  const previous = (window.touchlineClicks = {time: -Infinity, x: 0, y: 0});

  const onClick = event => {
    const button = event.target.closest?.("[data-testid^=stBaseButton]");
    if (event.detail > 1 && button && !button.closest("[class*=st-key-stepping]")) event.stopPropagation();
  };
  // What if's buttons act on the press, which has no count of clicks, and a second would take the result back.
  const onPress = event => {
    const hasMoved = Math.hypot(event.x - previous.x, event.y - previous.y) > 4;
    const isLater = event.timeStamp - previous.time > DOUBLE_CLICK;
    Object.assign(previous, {time: event.timeStamp, x: event.x, y: event.y});
    previous.isSecond = !hasMoved && !isLater;
    ignoreOnWhatIf(event);
  };
  const ignoreOnWhatIf = event => {
    const isOnResult = event.target.closest?.("[class*=st-key-what-if-] [role=radio]");
    if (previous.isSecond && isOnResult && event.pointerType) event.stopPropagation();
  };
  window.addEventListener("click", onClick, true);
  window.addEventListener("click", ignoreOnWhatIf, true);
  window.addEventListener("pointerdown", onPress, true);
}
