// Fingers that stay down and move, several at once. Playwright's own touch screen can only tap.

export async function fingersOn(page) {
  const devTools = await page.context().newCDPSession(page);
  const down = new Map();
  const send = (type, touchPoints = [...down.values()]) =>
    devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
  let lastId = 0;

  /** `at` is a point, or a locator whose middle is meant. */
  return async function press(at) {
    const box = await at.boundingBox?.();
    const from = box ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : at;
    const id = ++lastId;
    down.set(id, { id, x: from.x, y: from.y });
    await send("touchStart");
    return {
      /** From where it went down. */
      slide(right, downward) {
        down.set(id, { id, x: from.x + right, y: from.y + downward });
        return send("touchMove");
      },
      lift() {
        const lifted = down.get(id);
        down.delete(id);
        return send("touchEnd", [lifted]);
      },
    };
  };
}
