// What the C++ asks of JavaScript.
/* global addToLibrary, HEAPU8, Module */
addToLibrary({
  copyPlayerPage: (room) => {
    if (room) HEAPU8.set(Module.playerPage, room);
    return Module.playerPage.length;
  },
  copyMouthWeights: (room) => {
    if (room) HEAPU8.set(Module.mouthWeights, room);
    return Module.mouthWeights.length;
  },
  copyLanguageRules: (code, room) => {
    const rules = Module.languageRules?.[String.fromCharCode(HEAPU8[code], HEAPU8[code + 1])] ?? [];
    if (room) HEAPU8.set(rules, room);
    return rules.length;
  },
  foldText: (text, size, room) => {
    const given = new TextDecoder().decode(HEAPU8.subarray(text, text + size));
    const plain = given.normalize("NFKC").replace(/\p{Default_Ignorable_Code_Point}/gu, "");
    const folded = new TextEncoder().encode(plain.toUpperCase().toLowerCase().normalize("NFKC"));
    if (room) HEAPU8.set(folded, room);
    return folded.length;
  },
  decodeCodePoint: (text, size) => {
    const bytes = HEAPU8.subarray(text, text + Math.min(size, 4));
    const code = (Module.utf8 ??= new TextDecoder("utf-8", { ignoreBOM: true })).decode(bytes).codePointAt(0);
    const isFault = code === 0xfffd && String(bytes.subarray(0, 3)) !== "239,191,189";
    return code * 8 + (isFault ? 1 : Math.clz32(~bytes[0] << 24));
  },
  classOfCodePoint: (code) => {
    const character = String.fromCodePoint(code);
    if (/\p{Default_Ignorable_Code_Point}/u.test(character)) return 0;
    return /[\p{L}\p{N}]/u.test(character) ? 1 : /[\p{Mn}\p{Mc}]/u.test(character) ? 2 : 0;
  },
  baseOfCodePoint: (code) => String.fromCodePoint(code).normalize("NFKD").codePointAt(0),
  isTerminal: (descriptor) => Module.isTerminal(descriptor),
});
