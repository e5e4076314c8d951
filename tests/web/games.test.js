// The games themselves, in the browser.

import assert from 'node:assert/strict';
import { readFile, readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { runBuilt, scratch } from '../platforms/programs.js';
import { Tab, builds, desktop, games, phone, shareThatDiffers, urlOf } from './browser.js';

/**
 * How each game is begun and steered. Places are shares of the view, from its top left.
 * @typedef {{ size: number[], title: string, hero: string, key: string, drag?: number[][] }} Controls
 * @type {Record<string, Controls>}
 */
const controls = {
  breakout: { size: [800, 600], title: 'TitleScreen', hero: 'Paddle', key: 'ArrowRight', drag: [[0.5, 0.9], [0.8, 0.9]] },
  lantern: { size: [480, 270], title: 'Title', hero: 'Hero', key: 'KeyD' },
  platformer: { size: [384, 216], title: 'Title', hero: 'Hero', key: 'ArrowRight' },
  skyraid: { size: [480, 720], title: 'Title', hero: 'Plane', key: 'ArrowRight', drag: [[0.4, 0.8], [0.8, 0.8]] },
  tanks: { size: [640, 360], title: 'Title', hero: 'Tank', key: 'KeyD' },
};

/** A game in a tab, with the places of its screen on the page. */
class Player {
  /** @param {Tab} tab @param {number[]} size the scene's, in points */
  constructor(tab, size) {
    const { width, height } = tab.page.viewportSize();
    Object.assign(this, { tab, size, width, height, scale: Math.min(width / size[0], height / size[1]) });
  }

  /** @param {number[]} point in the screen's space @returns {{ x: number, y: number, id: number }} */
  onPage([x, y]) {
    return { x: this.width / 2 + (x - this.size[0] / 2) * this.scale, y: this.height / 2 - (y - this.size[1] / 2) * this.scale, id: 1 };
  }

  /** @param {string} type @returns {Promise<any>} the first node of that class */
  async find(type) {
    return (await this.tab.dump()).nodes.find((node) => node.type === type);
  }

  /** Waits for what the dump must come to show. @param {string} what @param {(dump: any) => boolean} holds */
  async until(what, holds) {
    for (let round = 0; round < 60; round += 1) {
      if (holds(await this.tab.dump())) return;
      await this.tab.waitTicks(10);
    }
    assert.fail(`In 600 ticks, it never happened that ${what}`);
  }

  /** @param {number[]} point @param {boolean} byTouch */
  press(point, byTouch) {
    const { x, y } = this.onPage(point);
    return byTouch ? this.tab.page.touchscreen.tap(x, y) : this.tab.page.mouse.click(x, y);
  }
}

for (const [name, device] of Object.entries({ desktop, phone: { ...phone, deviceScaleFactor: 1 } })) {
  const byTouch = Boolean(device.hasTouch);

  for (const [game, { size, title, hero, key, drag }] of Object.entries(controls)) {
    test(`${game} is begun and steered on a ${name}, and offers no Quit`, async () => {
      const tab = await Tab.open(game, 'seed=1', device);
      const player = new Player(tab, size);
      await tab.waitTicks(45);
      assert.ok(!(await tab.dump()).nodes.some((node) => node.text === 'Quit'));
      await player.press((await player.find('Button')).world_position, byTouch);
      await player.until('the game began', (dump) => dump.scene !== title && dump.nodes.some((node) => node.type === hero));
      await tab.waitTicks(60);

      const { id, position: [startX] } = await player.find(hero);
      if (byTouch) {
        const stick = drag ? null : (await player.find('TouchStick')).position;  // in the HUD
        const path = drag?.map(([x, y]) => [x * size[0], (1 - y) * size[1]]) ?? [stick, [stick[0] + 60, stick[1]]];
        await tab.touch('touchStart', [player.onPage(path[0])]);
        await tab.waitTicks(2);
        await tab.touch('touchMove', [player.onPage(path[1])]);
      } else {
        await tab.page.keyboard.down(key);
      }
      await player.until(`the ${hero} went right`, (dump) => dump.nodes.find((node) => node.id === id)?.position[0] > startX + 12);
      assert.deepEqual(tab.complaints, []);
    });
  }

  test(`ninja and sandbox answer a press on a ${name}, and the run replays on Linux`, async () => {
    for (const [game, size] of Object.entries({ ninja: [568, 320], sandbox: [960, 540] })) {
      const tab = await Tab.open(game, 'seed=1&record', device);
      const player = new Player(tab, size);
      for (let round = 0; round < 3; round += 1) {
        await tab.waitTicks(30);
        await player.press([size[0] * 0.8, size[1] * 0.75], byTouch);
      }
      await tab.waitTicks(5);
      const recording = await tab.page.evaluate(() => [...(window.puck.stop(), window.puck.recording())]);
      await writeFile(path.join(scratch, 'played.replay'), Buffer.from(recording));
      const played = await tab.dump();
      /** @param {string[]} flags @returns {Promise<any>} */
      const onLinux = async (...flags) => {
        await runBuilt('release', game, ['--headless', '--dump', 'linux.json', ...flags]);
        return JSON.parse(await readFile(path.join(scratch, 'linux.json'), 'utf8'));
      };
      assert.deepEqual(await onLinux('--replay', 'played.replay'), played);
      /** The ids of a scene's own camera and HUD are not counted up. @param {any} node @returns {boolean} */
      const isAdded = (node) => node.type !== 'Camera' && node.name !== 'hud';
      /** @param {any} dump @returns {number} */
      const lastId = (dump) => Math.max(...dump.nodes.filter(isAdded).map((node) => node.id));
      assert.notEqual(lastId(await onLinux('--seed=1', `--ticks=${played.tick}`)), lastId(played), 'the presses made nodes');
    }
  });
}

for (const game of games) {
  test(`${game} draws what it does on Linux`, async () => {
    await runBuilt('release', game, ['--headless', '--autoplay', '--seed=1', '--ticks=400', '--screenshot', 'linux.png']);
    const tab = await Tab.open(game, 'headless&autoplay&seed=1&ticks=400&screenshot');
    assert.equal(await tab.waitForEnd(), 0);
    const [download] = await Promise.all([tab.page.waitForEvent('download'), tab.page.getByText(`Save ${game}.png`).click()]);
    const [web, linux] = await Promise.all([await download.path(), path.join(scratch, 'linux.png')]
      .map(async (file) => PNG.sync.read(await readFile(file))));
    const share = shareThatDiffers(web, linux, 24);
    assert.ok(share < 0.005, `${share} of the pixels differ`);
    assert.deepEqual(tab.complaints, []);
  });
}

test("Breakout's whole folder for players is at most 1.5 MB with gzip", async () => {
  const folder = path.join(builds, 'web/games/CMakeFiles/breakout_package/page');
  const files = await Promise.all((await readdir(folder)).map((name) => readFile(path.join(folder, name))));
  const bytes = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
  assert.ok(bytes <= 1_500_000, `it is ${bytes} bytes`);
});

test('the gallery leads to a game', async () => {
  const tab = await Tab.blank();
  await tab.page.goto(urlOf('index.html'));
  await tab.page.getByRole('link', { name: 'breakout' }).click();
  await tab.page.waitForFunction(() => window.puck);
  assert.equal((await tab.dump()).scene, 'TitleScreen');
});
