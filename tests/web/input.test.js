// Real clicks, keys and touches, as the probe hears them. Its scene is 400 by 300 points.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Tab, desktop, phone, served, urlOf } from './browser.js';

test('the mouse arrives in points, with each button and the wheel', async () => {
  const tab = await Tab.open('probe', '', { ...desktop, deviceScaleFactor: 1.5 });
  await tab.page.mouse.move(600, 500);
  await tab.page.mouse.down();
  await tab.page.mouse.down({ button: 'right' });
  await tab.page.mouse.up();
  await tab.page.mouse.up({ button: 'right' });
  for (const event of ['down 0 left', 'down 0 right', 'up 0 left', 'up 0 right']) await tab.hears(`${event} 300 50`);
  await tab.page.mouse.wheel(0, 300);
  await tab.hears(/wheel 0 -[23]$/);
  assert.deepEqual(tab.complaints, []);
});

test('a file is found whatever the case of its name, and however its accents are stored', async () => {
  const tab = await Tab.open('probe');
  await tab.page.keyboard.press('n');
  await tab.hears('spelling found');
});

test('keys arrive by their place, and the variables of main() outlive it', async () => {
  const tab = await Tab.open('probe');
  const keys = { KeyZ: 'z', Digit0: 'digit_0', Backslash: 'backslash', CapsLock: 'caps_lock', F9: 'f9', PageDown: 'page_down',
    NumpadDivide: 'keypad_divide', NumpadDecimal: 'keypad_period', ContextMenu: 'menu', AltRight: 'right_alt' };
  for (const [code, name] of Object.entries(keys)) {
    await tab.page.keyboard.press(code);
    await tab.hears(`key ${name}`);
  }
  await tab.page.keyboard.press('g');
  await tab.hears('the variables of main() are still alive');
});

test('two fingers are two pointers, and a pinch does not zoom the page', async () => {
  const tab = await Tab.open('probe', '', phone);
  // The scene is 480 by 360 CSS pixels, from x = 150.
  await tab.touch('touchStart', [{ x: 330, y: 300, id: 7 }]);
  await tab.touch('touchStart', [{ x: 330, y: 300, id: 7 }, { x: 450, y: 300, id: 8 }]);
  await tab.hears('down 1 left 150 50');
  await tab.hears('down 2 left 250 50');
  for (const spread of [30, 60, 120]) await tab.touch('touchMove', [{ x: 330 - spread, y: 300, id: 7 }, { x: 450 + spread, y: 300, id: 8 }]);
  await tab.touch('touchEnd', []);
  await tab.hears('up 1 left 50 50');
  await tab.hears('up 2 left 350 50');
  assert.equal(await tab.page.evaluate(() => visualViewport.scale), 1);
  assert.ok(!tab.lines.some((line) => line.includes('down 0')), 'a touch is not also a click');
});

test('in a frame, a click takes the keys, and they do not scroll the page around it', async () => {
  served.set('host.html', '<body style="height: 5000px; margin: 0"><iframe src="probe/index.html" width="400" height="300" style="border: 0"></iframe>');
  const tab = await Tab.blank();
  await tab.page.goto(urlOf('host.html'));
  await tab.hears('window 400 300');
  await tab.page.mouse.click(350, 250);
  await tab.page.mouse.wheel(0, 200);
  for (const [code, name] of [['Space', 'space'], ['PageDown', 'page_down'], ['End', 'end']]) {
    await tab.page.keyboard.press(code);
    await tab.hears(`key ${name}`);
  }
  await tab.page.waitForTimeout(300);
  assert.equal(await tab.page.evaluate(() => scrollY), 0);
});

test("a text field takes keys, a phone's keyboard and an input method", async () => {
  const tab = await Tab.open('probe', '', phone);
  await tab.page.touchscreen.tap(390, 60);
  await tab.page.waitForFunction(() => document.activeElement.id === 'text-entry');
  await tab.page.keyboard.type('Hi x');
  await tab.page.keyboard.press('Backspace');
  await tab.page.keyboard.insertText('é😀!');
  await tab.hears('field Hi é😀!');
  // A phone's Backspace has no key.
  await tab.page.evaluate(() => document.execCommand('delete'));
  await tab.hears('field Hi é😀');
  const devTools = await tab.devTools();
  await devTools.send('Input.imeSetComposition', { text: 'にほ', selectionStart: 2, selectionEnd: 2 });
  await devTools.send('Input.insertText', { text: '日本' });
  await tab.hears('field Hi é😀日本');
});

test("a pad's buttons and sticks arrive, with y up", async () => {
  const tab = await Tab.open('probe');
  await tab.page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === 9, value: Number(index === 9) }));
    navigator.getGamepads = () => [{ id: 'Test pad', connected: true, mapping: 'standard', buttons, axes: [0, -1, 0, 0] }];
  });
  await tab.hears('pad Test pad 0 1');
});
