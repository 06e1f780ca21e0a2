// The Discord webhook, against a stand-in on loopback.

import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { embedFor } from "../../server/ops/discord/pet-news.ts";
import { DiscordWebhook, MAX_WAITING } from "../../server/ops/discord/webhook.ts";
import { InstanceGroups } from "../../server/ops/instance-groups.ts";
import { warningsOf } from "../../server/ops/warnings.ts";
import { PetRooms } from "../../server/plugin/pet-rooms.ts";
import { testRegistry, track } from "../support/registry.js";

const [GREEN, RED, ORANGE] = [0x2ecc71, 0xe74c3c, 0xe67e22];

const until = (check) => vi.waitUntil(check, { timeout: 15_000, interval: 10 });

/** `answers` are [status, body, headers] or promises of them, in turn. After those it takes everything. */
async function channel({ answers = [], showLogs = true, path = "/api/webhooks/1/hush" } = {}) {
  const posts = [];
  const discord = createServer(async (request, response) => {
    posts.push({ ...(await json(request)), url: request.url, at: performance.now() });
    const [status, body, headers] = (await answers.shift()) ?? [204];
    response.writeHead(status, { connection: "close", ...headers }).end(body && JSON.stringify(body));
  });
  await once(discord.listen(0, "127.0.0.1"), "listening");
  const discordWebhookUrl = `http://127.0.0.1:${discord.address().port}${path}`;
  const rig = testRegistry();
  const { content } = rig.registry;
  rig.registry.content = { ...content, config: { ...content.config, discordWebhookUrl, showLogs } };
  const webhook = new DiscordWebhook(rig.registry);
  onTestFinished(async () => {
    await webhook.close();
    discord.close().closeAllConnections();
  });
  const settled = (count) => until(() => webhook.counts.sent + webhook.counts.failed >= count);
  const watched = {
    registry: rig.registry,
    rooms: new Map(),
    instanceGroups: new InstanceGroups(rig.registry),
    petRooms: new PetRooms(rig.registry),
    webhook,
  };
  const warnings = () => warningsOf(watched).map(({ text }) => text);
  return { rig, webhook, posts, settled, warnings };
}

function news(count, name = "Fox") {
  const pet = { id: name, name, species: name, level: 1, ownerId: name };
  return Array.from({ length: count }, (_, at) => ({ pet, entry: { event: "traded", at, playerId: `${name}2` } }));
}

const fieldsOf = ({ fields }) => Object.fromEntries(fields.map(({ name, value }) => [name, value]));

test("a hatch is green, a transfer or trade orange, and a deletion red", async () => {
  const { rig, posts, settled } = await channel();
  const [ana, ben] = [await rig.join("Ana"), await rig.join("Ben")];
  const play = async (player, line) => {
    const result = await player.try(line);
    expect(result, line).toMatchObject({ ok: true });
    return result.data;
  };
  await rig.admin("/give Ana Pet_Egg_Fox");
  await play(ana, "/use 0");
  const [petId] = ana.owner.pets.keys();
  await play(ana, "/pet transfer Ben fox");
  await rig.seconds(6);
  await play(ben, "/trade invite Ana");
  await play(ana, "/trade accept Ben");
  const { revision } = (await play(ben, "/trade pet fox")).trade;
  for (const player of [ana, ben]) await play(player, `/trade confirm ${revision}`);
  await rig.admin(`/petadmin remove ${petId}`);
  await settled(4);
  const embeds = posts.flatMap((post) => post.embeds);
  expect(embeds.map((embed) => [embed.color, fieldsOf(embed)])).toMatchObject([
    [GREEN, { Player: "`Ana`", Pet: "`Fox`", Id: `\`${petId}\`` }],
    [ORANGE, { From: "`Ana`", To: "`Ben`" }],
    [ORANGE, { From: "`Ben`", To: "`Ana`" }],
    [RED, { Player: "`Ana`", By: "`operator`" }],
  ]);
});

test("nothing is posted before its commit, and nothing in the game waits for Discord", async () => {
  const [commit, discord] = [0, 1].map(() => {
    let open;
    return { opened: new Promise((resolve) => (open = resolve)), open };
  });
  const { rig, webhook, posts, settled } = await channel({ answers: [discord.opened] });
  const ana = await rig.join("Ana");
  await rig.admin("/give Ana Pet_Egg_Fox");
  rig.onCommit = (save) => commit.opened.then(save);
  const hatch = track(ana.send("/use 0"));
  await rig.seconds(1);
  await webhook.close();
  expect([hatch.settled, posts]).toEqual([false, []]);

  commit.open();
  await rig.seconds(1);
  await until(() => posts.length === 1);
  expect([hatch.value.ok, (await ana.try("/pet summon fox")).ok, webhook.counts.sent]).toEqual([true, true, 0]);
  discord.open();
  await settled(1);
});

test("with showLogs off nothing is posted", async () => {
  const { rig, webhook, posts } = await channel({ showLogs: false });
  const ana = await rig.join("Ana");
  await rig.admin("/give Ana Pet_Egg_Fox");
  expect((await ana.try("/use 0")).ok).toBe(true);
  await webhook.close();
  expect([posts, webhook.counts]).toEqual([[], { sent: 0, dropped: 0, failed: 0 }]);
});

test("it waits as long as it is told to, however often, and loses nothing", async () => {
  const { webhook, posts, settled } = await channel({
    answers: [
      ...Array(4).fill([429, { retry_after: 0.06 }]),
      [429, undefined, { "retry-after": "0.06" }],
      [204, undefined, { "x-ratelimit-remaining": "0", "x-ratelimit-reset-after": "0.06" }],
    ],
  });
  webhook.post(news(11));
  await settled(11);
  expect(posts.map(({ embeds }) => embeds.length)).toEqual([10, 10, 10, 10, 10, 10, 1]);
  for (const [index, { at }] of posts.slice(1).entries()) expect(at - posts[index].at).toBeGreaterThan(55);
  expect(webhook.counts).toEqual({ sent: 11, dropped: 0, failed: 0 });
});

test("a server error is tried again; a refusal or a redirect is not, and is a warning without the URL", async () => {
  const answers = [[502], [400], [307, undefined, { location: "/elsewhere" }]];
  const { rig, webhook, posts, settled, warnings } = await channel({ answers });
  for (const [index, status] of [400, 307].entries()) {
    webhook.post(news(1));
    await settled(index + 1);
    expect(warnings()).toEqual([`The Discord webhook failed: it answered ${status}.`]);
  }
  webhook.post(news(1));
  await settled(3);
  expect([posts.length, webhook.counts, warnings()]).toEqual([4, { sent: 1, dropped: 0, failed: 2 }, []]);
  expect([rig.logged.length, JSON.stringify(rig.logged).includes("hush")]).toEqual([2, false]);
});

test.each([401, 403, 404])("after a %i nothing more is posted, until a reload", async (status) => {
  const { rig, webhook, posts, settled, warnings } = await channel({ answers: [[status]] });
  webhook.post(news(25));
  await settled(25);
  webhook.post(news(1));
  await settled(26);
  expect([posts.length, rig.logged.length, webhook.counts.failed]).toEqual([1, 1, 26]);
  expect(warnings()).toEqual([expect.stringContaining(`${status}, so nothing is posted until a reload`)]);

  rig.registry.content = { ...rig.registry.content };
  webhook.post(news(1));
  await settled(27);
  expect([posts.length, webhook.counts.sent, warnings()]).toEqual([2, 1, []]);
});

test.each([
  ["/api/webhooks/1/hush", "/api/v10/webhooks/1/hush?wait=true"],
  ["/api/v6/webhooks/1/hush?thread_id=7&wait=false", "/api/v10/webhooks/1/hush?thread_id=7&wait=true"],
  ["/a/relay", "/a/relay?wait=true"],
])("the webhook %s is posted to at %s", async (path, url) => {
  const { webhook, posts, settled } = await channel({ path });
  webhook.post(news(1));
  await settled(1);
  expect(posts).toMatchObject([{ url }]);
});

test("the queue is bounded, and a long wait does not hold up a shutdown", async () => {
  const { webhook, posts, warnings } = await channel({ answers: [[429, { retry_after: 600 }]] });
  for (const _ of [1, 2]) webhook.post(news(MAX_WAITING));
  await until(() => posts.length === 1);
  expect([webhook.waiting, warnings()]).toEqual([MAX_WAITING, [expect.stringContaining("queue is full")]]);
  await webhook.close();
  expect([posts.length, webhook.counts]).toEqual([1, { sent: 0, dropped: MAX_WAITING - 10, failed: MAX_WAITING + 10 }]);
});

test("the longest names keep a message within Discord's limits, and it allows no mention", async () => {
  const { webhook, posts, settled } = await channel();
  webhook.post(news(10, `x${"🦊".repeat(2000)}`));
  await settled(10);
  const [{ embeds, allowed_mentions: mentions, content }] = posts;
  const texts = embeds.flatMap((embed) => [embed.title, ...Object.entries(fieldsOf(embed)).flat()]);
  expect(texts.join("").length).toBeLessThanOrEqual(6000);
  expect(texts.filter((text) => !text.isWellFormed())).toEqual([]);
  expect([embeds.length, mentions, content]).toEqual([10, { parse: [] }, undefined]);
});

test.each(["@everyone", "<@&123>", "`**bold**`", "```", "[a](https://example.com)", "a\n# b", "\\", " "])(
  "the name %j stays inside one code span",
  async (name) => {
    const { fields } = await embedFor(news(1, name)[0], async (id) => id);
    for (const { value } of fields) expect(value).toMatch(/^`[^`\n]+`$/);
  },
);
