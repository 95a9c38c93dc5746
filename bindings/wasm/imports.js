// What the C++ asks of JavaScript.
/* global addToLibrary, HEAPU8, Module */
addToLibrary({
  copyPlayerPage: (room) => {
    if (room) HEAPU8.set(Module.playerPage, room);
    return Module.playerPage.length;
  },
  foldText: (text, size, room) => {
    const given = new TextDecoder().decode(HEAPU8.subarray(text, text + size));
    const plain = given.normalize("NFKC").replace(/\p{Default_Ignorable_Code_Point}/gu, "");
    const folded = new TextEncoder().encode(plain.toUpperCase().toLowerCase().normalize("NFKC"));
    if (room) HEAPU8.set(folded, room);
    return folded.length;
  },
  isTerminal: (descriptor) => Module.isTerminal(descriptor),
});
