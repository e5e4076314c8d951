// Serves the web build from a subfolder, with no special headers, and opens its pages in the machine's Chromium.

import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { after, afterEach, before } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';

/** @typedef {import('playwright-core').Page} Page */
/** @typedef {import('playwright-core').BrowserContextOptions} Device */

export const builds = path.resolve(fileURLToPath(import.meta.url), '../../../build');
export const games = ['breakout', 'lantern', 'ninja', 'platformer', 'sandbox', 'skyraid', 'tanks'];
/** @type {Device} */
export const desktop = { viewport: { width: 800, height: 600 } };
/** @type {Device} */
export const phone = { viewport: { width: 780, height: 360 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

/** More files for the server, by their paths below the site. Null makes one missing. @type {Map<string, Buffer | string | null>} */
export const served = new Map();
const patience = 120_000;  // in milliseconds: the processor draws

const server = createServer(async (request, response) => {
  const name = decodeURIComponent(new URL(request.url, 'http://localhost').pathname).replace('/some/folder/', '');
  const body = served.has(name) ? served.get(name) : await readFile(path.join(builds, 'web', name)).catch(() => null);
  const type = { '.html': 'text/html', '.js': 'text/javascript' }[path.extname(name)] ?? 'application/octet-stream';
  response.writeHead(body === null ? 404 : 200, { 'content-type': type }).end(body ?? '');
});
/** @type {import('playwright-core').Browser} */
let browser;

before(async () => {
  await new Promise((resolve) => { server.listen(0, '127.0.0.1', resolve); });
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium']).toString().trim(),
    args: ['--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update',
      '--disable-sync', '--enable-unsafe-swiftshader', '--autoplay-policy=document-user-activation-required'],
  });
});
afterEach(async () => {
  served.clear();
  await Promise.all(browser.contexts().map((context) => context.close()));
});
after(async () => {
  await browser.close();
  server.close();
});

/** @param {string} place @returns {string} */
export function urlOf(place) {
  return `http://127.0.0.1:${server.address().port}/some/folder/${place}`;
}

/** A tab, with what it has logged. */
export class Tab {
  /** @type {string[]} */
  lines = [];
  /** Uncaught errors, and the engine's and WebGL's complaints. @type {string[]} */
  complaints = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(patience);
    page.on('pageerror', (error) => this.complaints.push(error.message));
    page.on('console', (message) => {
      this.lines.push(message.text());
      if (/^puck: (warning|error)|INVALID_/.test(message.text())) this.complaints.push(message.text());
    });
  }

  /** @param {Device} device @param {(() => void)=} prepare runs in each page, before its own scripts */
  static async blank(device = desktop, prepare = undefined) {
    const context = await browser.newContext(device);
    if (prepare) await context.addInitScript(prepare);
    return new Tab(await context.newPage());
  }

  /** @param {string} game @param {string} query @param {Device} device @param {(() => void)=} prepare */
  static async open(game, query = '', device = desktop, prepare = undefined) {
    const tab = await Tab.blank(device, prepare);
    await tab.load(game, query);
    return tab;
  }

  /** @param {string} game @param {string} query */
  async load(game, query = '') {
    await this.page.goto(urlOf(`${game}/index.html?${query}`));
    await this.page.waitForFunction(() => window.puck, null, { polling: 50 });
  }

  /** Waits for the probe to log this, and forgets it. @param {string | RegExp} expected @returns {Promise<string>} */
  async hears(expected) {
    /** @param {string} line */
    const matches = (line) => (typeof expected === 'string' ? line === `puck: probe: ${expected}` : expected.test(line));
    for (const deadline = Date.now() + patience / 4; Date.now() < deadline; await this.page.waitForTimeout(20)) {
      const index = this.lines.findIndex(matches);
      if (index >= 0) return this.lines.splice(index, 1)[0];
    }
    throw new Error(`The page never logged "${expected}", only:\n${this.lines.join('\n')}`);
  }

  /** @returns {Promise<any>} */
  async dump() {
    return JSON.parse(await this.page.evaluate(() => window.puck.dump()));
  }

  /** @param {number} count */
  async waitTicks(count) {
    const tick = (await this.dump()).tick + count;
    await this.page.waitForFunction((last) => JSON.parse(window.puck.dump()).tick >= last, tick, { polling: 100 });
  }

  /** @returns {Promise<number>} the exit status */
  async waitForEnd() {
    await this.page.waitForFunction(() => window.puck && window.puck.status !== null, null, { polling: 100 });
    return this.page.evaluate(() => window.puck.status);
  }

  /** @returns {Promise<string>} what the page says, or nothing while it shows the game */
  message() {
    return this.page.evaluate(() => (document.getElementById('panel').hidden ? '' : document.getElementById('message').innerText));
  }

  /** @returns {Promise<PNG>} */
  async picture() {
    return PNG.sync.read(await this.page.screenshot());
  }

  /**
   * Real touches, several at once.
   * @param {'touchStart' | 'touchMove' | 'touchEnd'} type @param {{ x: number, y: number, id: number }[]} touchPoints
   */
  async touch(type, touchPoints) {
    await (await this.devTools()).send('Input.dispatchTouchEvent', { type, touchPoints });
  }

  /** @returns {Promise<import('playwright-core').CDPSession>} */
  devTools() {
    return (this.session ??= this.page.context().newCDPSession(this.page));
  }
}

/** @param {PNG} a @param {PNG} b @param {number} levels @returns {number} the share of pixels that differ by more */
export function shareThatDiffers(a, b, levels) {
  if (a.width !== b.width || a.height !== b.height) return 1;
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > levels)) count += 1;
  }
  return count / (a.width * a.height);
}
