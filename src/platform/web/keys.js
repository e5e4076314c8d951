// The keyboard.

addToLibrary({
  $Keys__deps: ['$Surface', '$TextEntry', 'puck_on_key', 'puck_on_key_symbol'],
  $Keys: {
    /** From KeyboardEvent.code to the USB HID usage id, which is a Key. @type {Map<string, number>} */
    numbers: null,
    /** @type {Set<string>} */
    held: null,
    /** What each key last gave without Shift. @type {Map<string, number>} */
    symbols: null,

    makeTables() {
      const digits = [...'1234567890'];
      /** Runs of codes, by the id of the first. @type {[number, string[]][]} */
      const runs = [
        [4, [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => `Key${letter}`)],
        [30, digits.map((digit) => `Digit${digit}`)],
        [40, 'Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash'.split(' ')],
        [51, 'Semicolon Quote Backquote Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12'.split(' ')],
        [70, 'PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown'.split(' ')],
        [79, 'ArrowRight ArrowLeft ArrowDown ArrowUp NumLock'.split(' ')],
        [84, ['Divide', 'Multiply', 'Subtract', 'Add', 'Enter', ...digits, 'Decimal'].map((name) => `Numpad${name}`)],
        [100, 'IntlBackslash ContextMenu Power NumpadEqual F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24'.split(' ')],
        [135, 'IntlRo KanaMode IntlYen Convert NonConvert'.split(' ')],
        [224, 'ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight'.split(' ')],
      ];
      Keys.numbers = new Map(runs.flatMap(([first, codes]) => codes.map((code, index) => [code, first + index])));
      Keys.held = new Set();
      Keys.symbols = new Map();
    },

    /** @param {string} code @param {number} symbol */
    learn(code, symbol) {
      if (Keys.symbols.get(code) === symbol || !Keys.numbers.has(code)) return;
      Keys.symbols.set(code, symbol);
      const isDigit = code.startsWith('Digit');  // AZERTY's are known by their digits too
      if (!isDigit) _puck_on_key_symbol(Keys.numbers.get(code), symbol);
    },

    /** The number of a key that the game takes even if it is usually the browser's. */
    claimed: -1,

    /** Only Chromium tells the layout. Elsewhere each key is learnt as it is pressed. */
    readLayout() {
      /** @type {Promise<Map<string, string>> | undefined} */
      const layout = /** @type {any} */ (navigator).keyboard?.getLayoutMap();
      layout?.then((map) => map.forEach((key, code) => Keys.learn(code, key.codePointAt(0) ?? 0)))
        .catch(() => {});  // the page's frame does not allow it
    },

    /** @param {boolean} down @param {string} code @param {Partial<KeyboardEvent>} event */
    send(down, code, event = {}) {
      if (down) Keys.held.add(code);
      else Keys.held.delete(code);
      const characters = [...(event.key ?? '').toLowerCase()];
      const symbol = characters.length === 1 ? characters[0].codePointAt(0) : 0;
      if (symbol && !event.shiftKey && !event.altKey) Keys.learn(code, symbol);
      const flags = [event.shiftKey, event.ctrlKey, event.altKey, event.metaKey].map(Boolean);
      _puck_on_key(down, Keys.numbers.get(code), Boolean(event.repeat), Keys.symbols.get(code) ?? symbol, ...flags);
    },

    /** Reloading, the developer's tools, tabs, pasting and typing stay the browser's. @param {KeyboardEvent} event */
    isLeftToBrowser(event) {
      if (Keys.numbers.get(event.code) === Keys.claimed) return false;
      if (['F5', 'F11', 'F12'].includes(event.code)) return true;
      if (TextEntry.isOn && event.code === 'Insert') return true;
      const isCharacter = [...event.key].length === 1 || event.key === 'Dead';
      if (TextEntry.isOn && isCharacter) {
        const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
        return !(isShortcut && 'acxyz'.includes(event.key.toLowerCase()));  // the text field's own
      }
      // Ctrl is often held to crouch or fire, while walking.
      return (event.ctrlKey || event.metaKey) && !/^(Arrow|Space|Home|End|Backspace|Delete|Key[ASD]$)/.test(event.code);
    },

    listen() {
      Keys.makeTables();
      Keys.readLayout();
      Surface.listen(window, 'focus', Keys.readLayout);
      for (const down of [true, false]) {
        Surface.listen(window, down ? 'keydown' : 'keyup', (/** @type {KeyboardEvent} */ event) => {
          const code = event.code || event.key;  // a phone's keyboard names only a few keys, and gives no codes
          const isInputMethods = down && (event.isComposing || event.keyCode === 229);
          if (isInputMethods || !Keys.numbers.has(code) || event.target instanceof HTMLButtonElement) return;
          if (!Keys.isLeftToBrowser(event)) event.preventDefault();
          Keys.send(down, code, event);
          // macOS reports no key going up while Command is held.
          if (!down && code.startsWith('Meta')) [...Keys.held].forEach((held) => Keys.send(false, held));
        });
      }
    },
  },
});
