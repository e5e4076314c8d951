addToLibrary({
  puck_fold_case__deps: ['$stringToNewUTF8', '$UTF8ToString'],
  /** The caller frees the result. @param {number} text @returns {number} */
  puck_fold_case: (text) => {
    // Letter by letter, or a last sigma would differ. Only the dotless i is not folded as its capital is.
    const fold = (/** @type {string} */ letter) => letter.toLowerCase().toUpperCase().toLowerCase();
    return stringToNewUTF8(UTF8ToString(text).replace(/[^\u0131]/gu, fold).normalize('NFC'));
  },
});
