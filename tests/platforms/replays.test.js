// Each bot is recorded on each platform, and the recording is played on the others, which check every tick's hash.

import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { Tab, games, served } from '../web/browser.js';
import { runBuilt, scratch } from './programs.js';

const ticks = 3600;

/**
 * Both return the last dump, and fail on any warning. The recording is a file in the scratch folder.
 * @typedef {(game: string, recording: string, seed: number) => Promise<any>} Run
 * @typedef {{ record: Run, replay: Run }} Platform
 */

/** @param {'release' | 'sanitize' | 'windows'} build @returns {Platform} */
function desktopBuild(build) {
  /** @param {string} game @param {string[]} flags */
  const run = async (game, flags) => {
    const dump = `${build}.json`;
    const { stderr } = await runBuilt(build, game, ['--headless', '--dump', dump, ...flags]);
    assert.doesNotMatch(stderr, /puck: /);
    return JSON.parse(await readFile(path.join(scratch, dump), 'utf8'));
  };
  return {
    record: (game, recording, seed) =>
      run(game, ['--autoplay', `--seed=${seed}`, `--ticks=${ticks}`, '--hash-every-tick', '--record', recording]),
    replay: (game, recording) => run(game, ['--replay', recording]),
  };
}

/** @param {string} game @param {string} query @returns {Promise<Tab>} */
async function runInBrowser(game, query) {
  const tab = await Tab.open(game, `headless&${query}`);
  assert.equal(await tab.waitForEnd(), 0, await tab.message());
  assert.deepEqual(tab.complaints, []);
  return tab;
}

/** @type {Record<string, Platform>} */
const platforms = {
  linux: desktopBuild('release'),
  windows: desktopBuild('windows'),
  web: {
    async record(game, recording, seed) {
      const tab = await runInBrowser(game, `autoplay&seed=${seed}&ticks=${ticks}&hash-every-tick&record`);
      await writeFile(path.join(scratch, recording), Buffer.from(await tab.page.evaluate(() => [...window.puck.recording()])));
      return tab.dump();
    },
    async replay(game, recording) {
      served.set(`${game}/${recording}`, await readFile(path.join(scratch, recording)));
      return (await runInBrowser(game, `replay=${recording}`)).dump();
    },
  },
};

for (const game of [...games, 'everything']) {
  Object.keys(platforms).forEach((origin, index) => {
    test(`${game}, recorded on ${origin}, replays on the others`, async () => {
      const recording = `${game}_${origin}.replay`;
      const recorded = await platforms[origin].record(game, recording, index + 1);
      assert.equal(recorded.tick, ticks);
      const others = Object.values(platforms).filter((platform) => platform !== platforms[origin]);
      if (origin === 'linux') others.push(desktopBuild('sanitize'));  // clang, unoptimised
      for (const replayed of await Promise.all(others.map((other) => other.replay(game, recording)))) {
        assert.deepEqual(replayed, recorded);
      }
    });
  });
}
