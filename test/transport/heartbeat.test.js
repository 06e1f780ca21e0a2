import { expect, test, vi } from "vitest";
import { Heartbeat } from "../../server/rooms/heartbeat.ts";

function connect(phase = 0) {
  const line = { connected: true, ping: vi.fn() };
  const heartbeat = new Heartbeat(phase, (connected) => Object.assign(line, { connected }));
  heartbeat.opened(line.ping);
  function seconds(count) {
    for (let tick = 0; tick < 20 * count; tick++) heartbeat.tick();
    return line.connected;
  }
  return { line, heartbeat, seconds };
}

test.each([0, 7, 19])("silence is noticed after 4 to 5 s, and one frame ends it (phase %d)", (phase) => {
  const { line, heartbeat, seconds } = connect(phase);
  expect([seconds(4), seconds(1)]).toEqual([true, false]);
  heartbeat.heard();
  expect(line.connected).toBe(true);
});

test("a client that talks is never pinged, and one that only answers is pinged every 2 s", () => {
  const { line, heartbeat, seconds } = connect();
  for (let second = 0; second < 10; second++) {
    seconds(1);
    heartbeat.heard();
  }
  expect(line.ping).not.toHaveBeenCalled();
  line.ping.mockImplementation(() => heartbeat.heard());
  expect(seconds(20)).toBe(true);
  expect(line.ping).toHaveBeenCalledTimes(10);
});

test("a closed socket is noticed at once, but only once in 30 s", () => {
  const { line, heartbeat, seconds } = connect();
  const reopen = () => heartbeat.opened(() => heartbeat.heard());
  heartbeat.dropped();
  heartbeat.heard();
  expect(line.connected).toBe(false);
  reopen();
  seconds(28);
  heartbeat.dropped();
  expect([line.connected, seconds(4), seconds(1)]).toEqual([true, true, false]);
  reopen();
  seconds(30);
  heartbeat.dropped();
  expect(line.connected).toBe(false);
});
