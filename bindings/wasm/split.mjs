// node split.mjs BINARYEN SESSION CORE EXTRAS WRITERS HEARING TEXT SCENES shrinks the linked session, and splits it in
// six. The extras are the functions that only capture, clips and a user's packs reach, the writers those that only
// export and model do besides, hearing those that only sound and timings do, text those that only Markdown and the
// rules do, and scenes those that only scenes and screenplays do. They share the core's memory, and fill gaps in its
// table.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { shortenNames } from "./short_names.mjs";

const [binaryen, session, core, extras, output, hearing, text, scenes] = process.argv.slice(2);
const features = [
  ...["bulk-memory", "exception-handling", "multivalue", "mutable-globals"],
  ...["nontrapping-float-to-int", "reference-types", "sign-ext", "simd"],
];

/** Only an export calls these, and so the lambdas in them, which are its reels and writers. */
const writers = [
  ...["film", "watched", "reelOf", "maskedMotion", "Reel", "Animation5write", "writeFootage", "playerSound"],
  ...["writeCast", "writeVrma", "fromRig", "fromVrm", "writePlayer", "writeBase64Element"],
  ...["baseReelOf", "overRestPose", "forEachOn", "streamFile", "writeCastPlayer", "forPart"],
];

/** Where the writers begin, by mangled name. web/client/local/ fetches each part before it comes to any of its own. */
const exporting = [
  /^exportFile$/,
  /^model$/,
  new RegExp(`__funcIZ+NK?7gestura.{0,32}\\d(${writers.join("|")})[ECI\\d].*clE`),
  /10PartCopier\d+mend[A-Z]/, // They join the files of a cast, and are called through pointers.
  /^_ZN7gestura4impl7formats4gltf.*8tracksOfI/, // The two ways of writing keys, likewise.
];

/** Where the extras begin. The writers never come without them. */
const entrances = [
  /14RecitalPlanner(5begin|4mark|3end|10fallSilent|6copyTo)E/, // Only a pack's learned speaker has one.
  /^_ZNK7gestura4impl8schedule11CaptureFeed\d+overlay/,
  ...["7capture", "5track", "6record"].flatMap((command) => [
    new RegExp(`^_ZN7gestura4live13LiveCharacter${command}E`),
    new RegExp(`__funcIZN7gestura4live13LiveCharacter${command}E.*clEv$`), // The body of the command's lambda.
  ]),
];

/** The same, for functions that the core calls: only for a user's packs, a clip, or a character that is not glTF. */
const readers = [
  /^_ZN7gestura4impl7formats(7readSkm|6readSk)E/,
  /^_ZN7gestura4impl7formats7readBvhE/,
  /^_ZN7gestura4impl7formats4gltf.*8readClipE/,
  /^_ZN7gestura8Settings(7setOver|8lockPlan)E/,
  /^_ZN7gestura4impl8schedule8HostClipC[12]E/,
  /^_ZN7gestura4impl7formats17readSmartBodyPackE/,
  /^_ZN7gestura4impl7formats.*14JsonPackReader8readClipE/,
  /^_ZN7gestura4impl7formats14readPhrasebookE/,
  /^_ZN7gestura4impl7speaker14recitalPlannerE/,
  /^_ZNK?7gestura4impl8schedule12SpeakerTrack(8remember|9reciteArm)E/,
  /^_ZN7gestura4impl5frame15addRecitedTrunkE/,
];

/** Where hearing begins. */
const ears = [
  /^hear$/,
  /^_ZN7gestura4live13LiveCharacter11followVoiceE/,
  /__funcIZN7gestura4live13LiveCharacter4hearE.*clEv$/,
  /^_ZN7gestura11VoiceStream9interruptE/,
  /^_ZN7gestura4impl6speech13timeNarrationE/,
  /^_ZN7gestura4impl6speech9alignTextE/,
  /^_ZN7gestura4impl6speech6textOfE/,
  /^_ZN7gestura4impl7formats9readAudioE/,
  /^_ZN7gestura4impl7formats11readTimingsE/,
];

/** Where Markdown and the rules begin. */
const marks = [
  /^_ZN7gestura4impl6speech13parseMarkdownE/,
  /^_ZN7gestura4impl6speech15selectBehaviorsE/,
  /^_ZN7gestura4impl6speech8TriggersC[12]E/,
  /^_ZN7gestura4impl7formats9readRulesE/,
];

/** Where scenes begin. */
const doors = [
  /^updateScene$/,
  /^_ZN7gestura4impl5frame14addPartnerGazeE/,
  /^_ZN7gestura4live15runSceneCommandE/,
  /^_ZN7gestura4live14bakeScreenplayE/,
  /^_ZN7gestura4live9LiveScene(D[12]|9tryUpdate)E/,
  // What only they call, but through a pointer.
  /^_ZNK7gestura4impl5scene12Conversation5Watch(9addressOf|6timeOf)E/,
  /__shared_ptr_emplaceIN7gestura4impl(10SceneState|15ScreenplayState)E.*__on_zero_sharedEv$/,
  /__dispatch.*5scene12_GLOBAL__N_19Responder/,
  /__funcIZNK7gestura10Screenplay6render.*clE/,
];

function run(tool, ...words) {
  const enabling = features.map((feature) => `--enable-${feature}`);
  return execFileSync(join(binaryen, tool), [...enabling, ...words], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
}

/** `roots` can be called from outside, or through a pointer. Imports are left out. */
function callGraphOf(dot) {
  const namesIn = (pattern) => [...dot.matchAll(pattern)].map(([, name]) => name);
  const defined = namesIn(/^ {2}"(.+)" \[style="filled", fillcolor="(?:white|gray)"\]/gm);
  const callees = new Map(defined.map((name) => [name, []]));
  for (const [, caller, callee] of dot.matchAll(/^ {2}"(.+)" -> "(.+)";/gm)) {
    if (callees.has(callee)) callees.get(caller).push(callee);
  }
  const roots = namesIn(/^ {2}"(.+)" \[style="filled(?:, rounded|", fillcolor="gray)"\]/gm);
  return { callees, roots: roots.filter((name) => callees.has(name)) };
}

const isAmong = (patterns) => (name) => patterns.some((pattern) => pattern.test(name));

function partsOf({ callees, roots }) {
  const all = [...callees.keys()];
  const missingFrom = (names) => (entrance) => !names.some((name) => entrance.test(name));
  const lost = [...exporting, ...entrances].find(missingFrom(roots)) ?? [...readers, ...ears, ...marks, ...doors].find(missingFrom(all));
  if (lost) throw new Error(`no function of ${session} matches ${lost}; was it renamed?`);
  const reached = (starts, ends) => {
    const found = new Set(starts.filter((name) => !isAmong(ends)(name)));
    for (const caller of found) for (const callee of callees.get(caller)) if (!isAmong(ends)(callee)) found.add(callee);
    return found;
  };
  const always = reached(roots.filter((name) => !isAmong([...exporting, ...entrances])(name)), [...readers, ...ears, ...marks, ...doors]);
  const fromOutside = (starts) => reached(all.filter(isAmong(starts)), [...ears, ...marks, ...doors]);
  const byExtras = fromOutside([...entrances, ...readers]);
  const byWriters = new Set([...fromOutside(exporting)].filter((name) => !byExtras.has(name)));
  const byHearing = reached(all.filter(isAmong(ears)), [...readers, ...marks]);
  const byScenes = reached(all.filter(isAmong(doors)), [...readers, ...ears, ...marks]);
  const parts = [byExtras, byWriters, byHearing, reached(all.filter(isAmong(marks)), []), byScenes];
  // What two of them need stays in the core.
  const isShared = (name) => always.has(name) || parts.filter((part) => part.has(name)).length > 1;
  return parts.map((part) => [...part].filter((name) => !isShared(name)));
}

const [shrunk, list] = [`${session}.shrunk`, `${session}.extras`];
// Like functions compress better side by side. Nothing lies below address 1024, so offsets may be folded.
const passes = ["--low-memory-unused", "--zero-filled-memory", "-Oz", "-Oz", "--reorder-functions-by-name"];
const dot = run("wasm-opt", session, "--debuginfo", ...passes, "--print-call-graph", "-o", shrunk);
const [ofExtras, ofWriters, ofHearing, ofText, ofScenes] = partsOf(callGraphOf(dot));
const named = [[ofWriters, output, "!"], [ofHearing, hearing, "$"], [ofText, text, "#"], [ofScenes, scenes, "@"]];
for (const [names, part, prefix] of named) {
  writeFileSync(list, names.join("\n"));
  run("wasm-split", shrunk, "--debuginfo", "--split-funcs", `@${list}`, "--export-prefix", prefix, "-o1", shrunk, "-o2", part);
  run("wasm-opt", part, "--strip-debug", "-o", part);
}
writeFileSync(list, ofExtras.join("\n"));
run("wasm-split", shrunk, "--split-funcs", `@${list}`, "-o1", core, "-o2", extras);
shortenNames(core, [extras, output, hearing, text, scenes], /^[!$#@]/);
