/** What passed between the server and one owner in a real run, for the bare room to repeat. Sizes are means. */
export interface Frames {
  patchesPerSecond: number;
  patchBytes: number;
  eventFramesPerSecond: number;
  eventBytes: number;
  requestsPerSecond: number;
}
