// What the inspector asks of the page.

addToLibrary({
  puck_inspector_download__deps: ['$UTF8ToString'],
  /** @param {number} name @param {number} bytes @param {number} size */
  puck_inspector_download: (name, bytes, size) => {
    const href = URL.createObjectURL(new Blob([HEAPU8.slice(bytes, bytes + size)]));
    Object.assign(document.createElement('a'), { href, download: UTF8ToString(name) }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },

  puck_inspector_claim_key__deps: ['$Keys'],
  /** @param {number} key */
  puck_inspector_claim_key: (key) => {
    Keys.claimed = key;
  },
});
