// The page around a game: its size, errors, saves, sound and recordings.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { Tab, desktop, phone, served, shareThatDiffers, urlOf } from './browser.js';

/** @param {Tab} tab @param {boolean} hidden */
function setHidden(tab, hidden) {
  return tab.page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);
}

test('the canvas has a pixel for each of the screen, and follows rotation, the safe area and full screen', async () => {
  const tab = await Tab.open('probe', '', { ...phone, deviceScaleFactor: 3 });
  const pixels = () => tab.page.evaluate(() => [window.canvas.width, window.canvas.height]);
  await tab.hears('window 780 360');
  assert.deepEqual(await pixels(), [2340, 1080]);

  await (await tab.devTools()).send('Emulation.setSafeAreaInsetsOverride', { insets: { top: 30, bottom: 15 } });
  await tab.page.setViewportSize({ width: 400, height: 300 });
  await tab.hears('safe 0 15 400 270');
  await tab.page.setViewportSize({ width: 360, height: 780 });
  await tab.hears('window 360 780');
  assert.deepEqual(await pixels(), [1080, 2340]);

  await tab.page.keyboard.press('f');
  await tab.page.waitForFunction(() => document.fullscreenElement);
  tab.lines.length = 0;
  await tab.page.evaluate(() => document.exitFullscreen());
  await tab.hears(/window \d+ \d+$/);
});

test('a lost context comes back with its textures and text', async () => {
  const tab = await Tab.open('probe');
  await tab.waitTicks(5);
  const before = await tab.picture();
  assert.deepEqual([...before.data.subarray(0, 3)], [0, 0, 255]);
  for (let round = 0; round < 2; round += 1) {
    await tab.page.evaluate(() => (window.loser ??= window.canvas.getContext('webgl2').getExtension('WEBGL_lose_context')).loseContext());
    await tab.page.waitForTimeout(500);
    assert.ok(shareThatDiffers(before, await tab.picture(), 0) > 0.5);
    await tab.page.evaluate(() => window.loser.restoreContext());
    await tab.waitTicks(30);
    assert.equal(shareThatDiffers(before, await tab.picture(), 0), 0);
  }
  assert.deepEqual(tab.complaints, []);
});

test('shaders with mediump and packHalf2x16 draw as on a desktop', async () => {
  const tab = await Tab.open('probe');
  await tab.page.keyboard.press('h');
  await tab.waitTicks(10);
  const { data, width } = await tab.picture();
  assert.deepEqual([...data.subarray(0, 3)], [0, 255, 0]);
  assert.deepEqual([...data.subarray(4 * (width - 1), 4 * width - 1)], [255, 255, 0]);
  assert.deepEqual(tab.complaints, []);
});

test('a hidden tab pauses, and makes up no time', async () => {
  const tab = await Tab.open('probe');
  await setHidden(tab, true);
  await tab.hears('unfocused');
  const { tick } = await tab.dump();
  await tab.page.waitForTimeout(500);
  assert.equal((await tab.dump()).tick, tick);
  await setHidden(tab, false);
  await tab.hears('focused');
});

test('a save outlasts a reload and a closed tab, and belongs to one game', async () => {
  const tab = await Tab.open('probe');
  await tab.hears('count 0');
  await tab.page.keyboard.press('c');
  await tab.hears('key c');
  await tab.page.reload();
  await tab.hears('count 1');
  await tab.page.keyboard.press('c');
  await tab.hears('key c');

  const next = new Tab(await tab.page.context().newPage());
  await tab.page.close({ runBeforeUnload: true });
  await next.load('ninja');
  await next.load('probe');
  await next.hears('count 2');
  assert.ok((await next.page.evaluate(() => Object.keys(localStorage))).some((key) => key.includes('Probe')));
});

test('where storage is denied, the game runs and problem() says so', async () => {
  const tab = await Tab.open('probe', '', desktop, () => {
    Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('denied', 'SecurityError'); } });
  });
  await tab.page.keyboard.press('c');
  await tab.page.keyboard.press('p');
  await tab.hears(/probe: problem .*does not let this page keep saves/);
  assert.equal(await tab.message(), '');
});

test('an uncaught error and the title stay text', async () => {
  const tab = await Tab.open('probe');
  assert.equal(await tab.page.title(), '<i>Probe</i>');
  await tab.page.keyboard.press('e');
  assert.equal(await tab.waitForEnd(), 1);
  assert.match(await tab.message(), /<b>bold<\/b> & broken/);
});

test('a missing asset, a wrong flag and no WebGL 2 each show a message', async () => {
  const tab = await Tab.open('probe');
  await tab.page.keyboard.press('m');
  await tab.waitForEnd();
  assert.match(await tab.message(), /absent/);
  await tab.load('probe', 'ticks=ten&utm_source=ignored');
  assert.match(await tab.message(), /ticks: "ten" is not a whole number/);
  const bare = await Tab.open('probe', '', desktop, () => { HTMLCanvasElement.prototype.getContext = () => null; });
  assert.match(await bare.message(), /WebGL 2/);
});

for (const name of ['game.js', 'game.wasm', 'assets.data']) {
  test(`a missing ${name} is named on the page`, async () => {
    served.set(`probe/${name}`, null);
    assert.match(await (await Tab.open('probe')).message(), new RegExp(`${name} could not be loaded`));
  });
}

test('a recording is downloaded, and plays from an address and from a chosen file', async () => {
  const tab = await Tab.open('probe', 'record');
  await tab.page.mouse.click(600, 500);
  await tab.hears('up 0 left 300 50');
  const [download] = await Promise.all([tab.page.waitForEvent('download'), tab.page.getByText('save the recording').click()]);
  assert.equal(download.suggestedFilename(), 'probe.replay');
  const recorded = await tab.dump();

  served.set('probe/run.replay', await readFile(await download.path()));
  await tab.load('probe', 'replay=run.replay');
  assert.equal(await tab.waitForEnd(), 0);
  assert.deepEqual(await tab.dump(), recorded);

  await tab.page.goto(urlOf('probe/index.html?replay&headless'));
  const [chooser] = await Promise.all([tab.page.waitForEvent('filechooser'), tab.page.getByText('Choose a file').click()]);
  await chooser.setFiles(await download.path());
  assert.equal(await tab.waitForEnd(), 0);
  assert.deepEqual(await tab.dump(), recorded);
  assert.deepEqual(tab.complaints, []);
});

/** Keeps the left channel of all that goes to the speakers in window.heard, from the audio thread. */
function tapSound() {
  const { connect } = AudioNode.prototype;
  const processor = `registerProcessor('tap', class extends AudioWorkletProcessor {
    process([[left]]) { this.port.postMessage(left ?? new Float32Array(128)); return true; } })`;
  window.heard = [];
  AudioNode.prototype.connect = function connectAndTap(target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      window.soundRate = this.context.sampleRate;
      this.context.audioWorklet.addModule(URL.createObjectURL(new Blob([processor], { type: 'text/javascript' }))).then(() => {
        const tap = new AudioWorkletNode(this.context, 'tap', { numberOfOutputs: 0 });
        tap.port.onmessage = ({ data }) => window.heard.push(...data);
        connect.call(this, tap);
      });
    }
    return connect.call(this, target, ...rest);
  };
}

test('sound starts at a gesture, goes on through a slow frame, and stops in a hidden tab', async () => {
  const tab = await Tab.open('probe', '', { viewport: { width: 200, height: 150 } }, tapSound);
  /** @param {number} seconds */
  const listen = async (seconds) => {
    await tab.page.waitForFunction((time) => window.heard.length > time * window.soundRate, seconds, { polling: 50 });
    return tab.page.evaluate(() => window.heard.splice(0));
  };
  await tab.page.keyboard.press('s');
  await tab.page.waitForFunction(() => window.heard.some((sample) => sample > 0.2), null, { polling: 50 });
  await listen(0.5);

  await tab.page.evaluate(() => {
    window.heard.length = 0;
    for (const end = performance.now() + 250; performance.now() < end;);
  });
  const samples = await listen(1);
  const rate = await tab.page.evaluate(() => window.soundRate);
  // A mono sound is 4.5 dB down in each speaker.
  const peak = samples.reduce((most, sample) => Math.max(most, sample), 0);
  assert.ok(Math.abs(peak - 0.298) < 0.02, `the peak is ${peak}`);
  // Each sample of a pure tone follows from the two before it, so this finds a gap, a click or another pitch.
  const factor = 2 * Math.cos(2 * Math.PI * 500 / rate);
  const worst = samples.slice(2).reduce((most, sample, at) => Math.max(most, Math.abs(sample - factor * samples[at + 1] + samples[at])), 0);
  assert.ok(worst < 0.001, `the tone is off by ${worst}`);

  await setHidden(tab, true);
  await tab.page.waitForTimeout(500);
  await tab.page.evaluate(() => { window.heard.length = 0; });
  await tab.page.waitForTimeout(500);
  assert.ok(await tab.page.evaluate(() => window.heard.every((sample) => Math.abs(sample) < 1e-4)));
});

test('F12 opens the inspector, which rewinds the game and downloads a trace', async () => {
  const tab = await Tab.open('breakout', 'autoplay&seed=1', { ...desktop, viewport: { width: 800, height: 600 } });
  const click = (x, y) => tab.page.mouse.click(x, y, { delay: 150 });
  await tab.waitTicks(120);
  const plain = await tab.picture();
  await tab.page.keyboard.press('F12');
  await tab.waitTicks(60);
  assert.ok(shareThatDiffers(plain, await tab.picture(), 0) > 0.3);

  const { tick } = await tab.dump();
  await click(100, 554);
  await tab.page.waitForFunction((limit) => JSON.parse(window.puck.dump()).tick < limit, tick / 4);
  await click(702, 18);
  const saved = tab.page.waitForEvent('download');
  await click(540, 176);
  const { traceEvents } = JSON.parse(await readFile(await (await saved).path(), 'utf8'));
  assert.ok(traceEvents.some((event) => event.name === 'contacts'));
  assert.deepEqual(tab.lines.filter((line) => line.includes('does not replay')), []);
});
