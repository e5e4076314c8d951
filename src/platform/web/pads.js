// Gamepads, which a browser reports only when asked.

addToLibrary({
  $Pads: {
    slots: 8,
    /** The index in the standard layout of each PadButton. */
    buttons: [0, 1, 2, 3, 8, 16, 9, 10, 11, 4, 5, 12, 13, 14, 15],
    /** What the game was last told of each slot. @type {({ buttons: boolean[], axes: number[] } | undefined)[]} */
    told: [],

    /** Its PadFamily, from the maker's USB number or the model. @param {string} id */
    family(id) {
      const patterns = [/\b0?45e\b|xbox|xinput/i, /\b0?54c\b|dualshock|dualsense|playstation/i, /\b0?57e\b|joy-con|^pro controller/i];
      return patterns.findIndex((pattern) => pattern.test(id)) + 1;
    },

    /** @returns {(Gamepad | null)[]} */
    list() {
      try {
        return navigator.getGamepads();
      } catch {
        return [];  // the page is not secure, or its frame does not allow pads
      }
    },
  },

  puck_pads_poll__deps: ['$Pads', '$Surface', '$withText', 'puck_on_pad_connection', 'puck_on_pad_button', 'puck_on_pad_axis'],
  puck_pads_poll: () => {
    const pads = Pads.list();
    for (let slot = 0; slot < Pads.slots; slot += 1) {
      const pad = pads[slot]?.connected ? pads[slot] : null;
      if (Boolean(pad) !== Boolean(Pads.told[slot])) {
        Pads.told[slot] = pad ? { buttons: [], axes: [] } : undefined;
        const id = pad?.id ?? '';
        const isStandard = pad?.mapping === 'standard';
        withText(id, (name) => _puck_on_pad_connection(slot, Boolean(pad), name, Pads.family(id), isStandard));
      }
      if (!pad) continue;
      if (!Surface.isFocused) {
        Pads.told[slot] = { buttons: [], axes: [] };  // Input has let go of everything
        continue;
      }
      const told = Pads.told[slot];
      Pads.buttons.forEach((index, button) => {
        const down = Boolean(pad.buttons[index]?.pressed);
        if (down !== Boolean(told.buttons[button])) _puck_on_pad_button(slot, button, down);
        told.buttons[button] = down;
      });
      const axes = [pad.axes[0], -pad.axes[1], pad.axes[2], -pad.axes[3], pad.buttons[6]?.value, pad.buttons[7]?.value];
      axes.forEach((reading, axis) => {
        const value = Math.min(Math.max(reading || 0, -1), 1);
        if (value !== (told.axes[axis] ?? 0)) _puck_on_pad_axis(slot, axis, value);
        told.axes[axis] = value;
      });
    }
  },

  puck_pads_rumble__deps: ['$Pads'],
  /** @param {number} slot @param {number} strongMagnitude @param {number} weakMagnitude @param {number} duration in ms */
  puck_pads_rumble: (slot, strongMagnitude, weakMagnitude, duration) => {
    const longestEffect = 5000;
    Pads.list()[slot]?.vibrationActuator
      ?.playEffect('dual-rumble', { strongMagnitude, weakMagnitude, duration: Math.min(duration, longestEffect) })
      .catch(() => {});  // the pad has other motors
  },
});
