import { type Schema, StateView } from "@colyseus/schema";

/** For a client that is about to be sent its full state, which holds all that the view would add in its first patch. */
export function viewAlreadySent(states: readonly Schema[]): StateView {
  const view = new StateView();
  for (const state of states) view.add(state);
  view.changes.clear();
  return view;
}
