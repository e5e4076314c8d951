addToLibrary({
  puck_page_languages__deps: ['$stringToNewUTF8'],
  /** The caller frees the text. @returns {number} */
  puck_page_languages: () => stringToNewUTF8(navigator.languages.join(',')),
});
