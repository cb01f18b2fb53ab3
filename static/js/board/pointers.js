// Fingers and the mouse on the stage. One pointer works the tool, and two pan and zoom.
import { between, clamp, distance } from "./geometry.js";

const SLOP = 5; // Pixels that a tap may wander.
const onScreen = ({ clientX, clientY }) => [clientX, clientY];

/**
 * `begin(event)` gives any of { move(point), end(point), tap(point), cancel() }, or nothing to pan.
 * `interrupt()` hears that a second finger has landed. Returns a function that calls off a drag.
 */
export function watchPointers(stage, camera, { begin, interrupt }) {
  const down = new Map();
  let [work, start, hasMoved, isStylus] = [null, null, false, false];

  stage.addEventListener("pointerdown", (event) => {
    const isTouch = event.pointerType === "touch";
    if (isTouch && isStylus && down.size) return; // The hand that holds it.
    if (!isTouch || event.isPrimary) down.clear();
    down.set(event.pointerId, onScreen(event));
    camera.pin(true);
    work?.cancel?.();
    [start, hasMoved, isStylus] = [onScreen(event), down.size > 1, event.pointerType === "pen"];
    work = down.size === 1 && (event.button === 0 || isStylus) ? begin(event) : null;
    if (down.size > 1) interrupt();
  });

  // On the window, since capturing the pointer would take the click away from a token.
  addEventListener("pointermove", (event) => {
    if (!down.has(event.pointerId)) return;
    const now = onScreen(event);
    hasMoved ||= distance(now, start) > SLOP;
    if (!hasMoved) return;
    const before = [...down.values()];
    down.set(event.pointerId, now);
    if (work?.move) work.move(camera.locate(event));
    else steer(camera, before, [...down.values()]);
  });

  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, (event) => {
      if (!down.delete(event.pointerId)) return;
      work?.[type === "pointercancel" ? "cancel" : hasMoved ? "end" : "tap"]?.(camera.locate(event));
      work = null;
      camera.pin(down.size > 0);
    });
  }

  stage.addEventListener("click", (event) => hasMoved && event.isTrusted && event.stopPropagation());
  stage.addEventListener("wheel", (event) => {
    // Until the board is clicked, the wheel scrolls past it. A trackpad's pinch comes with Ctrl.
    if (!event.ctrlKey && !stage.closest("#board").matches(":focus-within, .large")) return;
    event.preventDefault();
    const pixels = clamp(event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 4 : 1), -100, 100);
    camera.zoomBy(2 ** (-pixels / 400), camera.onStage(event));
  }, { passive: false });

  return () => {
    work?.cancel?.();
    work &&= { move() {} }; // The rest of the drag is not to pan.
    interrupt();
  };
}

function steer(camera, [a, b = a], [c, d = c]) {
  const [from, to] = [between(a, b), between(c, d)];
  camera.pan(to[0] - from[0], to[1] - from[1]);
  if (!distance(a, b) || !distance(c, d)) return;
  camera.zoomBy(distance(c, d) / distance(a, b), camera.onStage({ clientX: to[0], clientY: to[1] }));
}
