// Records a run in memory, in short segments, and replays every one.
import { filesOf } from "../../server/content/load.ts";
import type { OpenSegment } from "../../server/replay/recorder.ts";
import { replay } from "../../server/replay/replay.ts";
import { Violation } from "./books.ts";
import { count, type Scene } from "./scene.ts";
import { stageContents } from "./stage.ts";

const SEGMENT_FRAMES = 600;

export function recordInMemory(scene: Scene): { record: OpenSegment; check(): void } {
  const segments: Buffer[][] = [];
  const record: OpenSegment = (_, opening) => {
    const frames = [...opening];
    segments.push(frames);
    return {
      get fullness() {
        return frames.length < SEGMENT_FRAMES ? 0 : 1;
      },
      write: (bytes) => void frames.push(bytes),
      close() {},
    };
  };
  // Loading content takes longer than replaying a segment.
  const loaded = new Map(stageContents().map((content) => [JSON.stringify([...filesOf(content)]), content]));
  const contentFrom = (files: ReadonlyMap<string, unknown>) => {
    const content = loaded.get(JSON.stringify([...files]));
    if (!content) throw new Violation("A recording holds content that was never loaded.");
    return content;
  };
  const check = () => {
    for (const frames of segments) {
      const { world, firstTick, lastTick, diverged, threw } = replay(Buffer.concat(frames), { contentFrom });
      if (threw) throw threw;
      if (diverged) throw new Violation(`The replay of ${world} from tick ${firstTick} differs by tick ${lastTick}.`);
      count(scene, "replays");
    }
  };
  return { record, check };
}
