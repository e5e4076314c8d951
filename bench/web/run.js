// Measures the main thread's time for a frame of 50,000 sprites in Chromium, for Puck, PixiJS and Phaser in turns.
// The draw calls are counted and not made, as a machine with no graphics card would spend all its time on them.

import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

/** @typedef {import('playwright-core').Page} Page */

const root = path.resolve(fileURLToPath(import.meta.url), '../../..');
const spriteCount = 50_000;
const turns = 3;
const framesToWarmUp = 60;
const framesMeasured = 120;

const server = createServer(async (request, response) => {
  const name = new URL(request.url, 'http://localhost').pathname;
  const body = name === '/blank.html' ? '<body></body>' : await readFile(path.join(root, name)).catch(() => null);
  const type = { '.html': 'text/html', '.js': 'text/javascript' }[path.extname(name)] ?? 'application/octet-stream';
  response.writeHead(body === null ? 404 : 200, { 'content-type': type }).end(body ?? '');
});
await new Promise((resolve) => { server.listen(0, '127.0.0.1', resolve); });
const site = `http://127.0.0.1:${server.address().port}`;

/** @param {string} key @returns {(page: Page) => Promise<void>} */
const puck = (key) => async (page) => {
  await page.goto(`${site}/build/web/spinners/index.html`);
  await page.waitForFunction(() => window.puck);
  await page.keyboard.press(key);
};

/** @param {string} library @param {string} start @returns {(page: Page) => Promise<void>} */
const peer = (library, start) => async (page) => {
  await page.goto(`${site}/blank.html`);
  await page.addScriptTag({ url: `/bench/web/node_modules/${library}` });
  await page.evaluate(async ([name, count]) => {
    const peers = await import('/bench/web/peers.js');
    await peers[name](peers.makeMovers(count));
  }, [start, spriteCount]);
};

const entries = {
  Puck: puck('v'),
  'Puck, in on_update': puck('u'),
  PixiJS: peer('pixi.js/dist/pixi.min.js', 'startPixi'),
  Phaser: peer('phaser/dist/phaser.min.js', 'startPhaser'),
};

/** Runs in each page. A frame counts only if it draws, and a quad is an instance or six indices. */
function countDraws() {
  const drawn = { quads: 0, frames: 0 };
  window.drawn = drawn;
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    prototype.drawElements = (mode, indices) => { drawn.quads += indices / 6; };
    prototype.drawArraysInstanced = (mode, first, vertices, instances) => { drawn.quads += instances; };
    prototype.drawElementsInstanced = (mode, indices, type, offset, instances) => { drawn.quads += instances; };
  }
  let seen = 0;
  requestAnimationFrame(function look() {
    if (drawn.quads !== seen) drawn.frames += 1;
    seen = drawn.quads;
    requestAnimationFrame(look);
  });
}

/** @param {import('playwright-core').Browser} browser @param {(page: Page) => Promise<void>} start @returns {Promise<number>} ms */
async function measure(browser, start) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  await context.addInitScript(countDraws);
  const page = await context.newPage();
  page.setDefaultTimeout(120_000);
  const tools = await context.newCDPSession(page);
  await tools.send('Performance.enable', { timeDomain: 'threadTicks' });
  await start(page);
  /** @param {number} frames */
  const sampleAt = async (frames) => {
    await page.waitForFunction((last) => window.drawn.frames >= last, frames, { polling: 250 });
    const [drawn, { metrics }] = await Promise.all([page.evaluate(() => window.drawn), tools.send('Performance.getMetrics')]);
    return { ...drawn, seconds: metrics.find(({ name }) => name === 'TaskDuration').value };
  };
  const first = await sampleAt(framesToWarmUp);
  const last = await sampleAt(first.frames + framesMeasured);
  await context.close();
  const frames = last.frames - first.frames;
  const quads = (last.quads - first.quads) / frames;
  if (Math.abs(quads / spriteCount - 1) > 0.02) throw new Error(`Not the same work: ${quads} quads in a frame`);
  return (1000 * (last.seconds - first.seconds)) / frames;
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium']).toString().trim(),
  args: ['--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update',
    '--disable-sync', '--enable-unsafe-swiftshader'],
});
try {
  /** @type {Record<string, number[]>} */
  const times = {};
  for (let turn = 0; turn < turns; turn += 1) {
    for (const [name, start] of Object.entries(entries)) (times[name] ??= []).push(await measure(browser, start));
  }
  /** @param {string} name @returns {number} */
  const median = (name) => times[name].sort((a, b) => a - b)[Math.floor(turns / 2)];
  console.log(`web: the main thread's time for a frame of 50,000 sprites that move and turn, in Chromium ${browser.version()}`);
  for (const name of Object.keys(entries)) console.log(`  ${name.padEnd(32)} ${median(name).toFixed(3).padStart(9)} ms`);
  for (const own of ['Puck', 'Puck, in on_update']) {
    for (const other of ['PixiJS', 'Phaser']) {
      const ratio = median(own) / median(other);
      console.log(`  ${ratio <= 1 / 3 ? 'met   ' : 'MISSED'} ${own} / ${other} = ${ratio.toFixed(3)}, at most 0.333`);
    }
  }
} finally {
  await browser.close();
  server.close();
}
