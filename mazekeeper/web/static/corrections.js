// Corrections go one at a time, each worked out from the state that the one before has led to.
import { act, now, pause } from "./link.js";

const PATIENCE = 2000; // milliseconds; a correction that the rules refuse leads to no new state
let queue = Promise.resolve();
let waiting = 0;

/** Whether the state may yet lack a correction that has been made. */
export const correcting = () => waiting > 0;

/** @template {py.View} View
 * @param {(view: View) => Unversioned<py.Message> | false | undefined} make gives nothing if it is now too late */
export function correct(make) {
  const meant = now().id;
  const send = async () => {
    const { id, version, view } = now();
    const message = id === meant && make(/** @type {View} */ (view));
    if (!message || !(await act(message))) return;
    const deadline = performance.now() + PATIENCE;
    while (now().version === version && performance.now() < deadline) await pause(10);
  };
  waiting += 1;
  queue = queue
    .then(send)
    .catch(console.error)
    .finally(() => {
      waiting -= 1;
    });
}
