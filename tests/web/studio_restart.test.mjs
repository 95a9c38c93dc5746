// The studio's controls show what is in force, through restarts of the server and reloads of the page.
import assert from "node:assert/strict";

import { temporaryFolder } from "./client_support.mjs";
import { browserTests, eventually, openStudio, smallWindow } from "./studio_page.mjs";
import { greenVrm, kinectFrame } from "./studio_samples.mjs";

const { browser, test } = await browserTests();

test("what is in force", async (t) => {
  const studio = await openStudio(t, browser, {
    args: ["--into", temporaryFolder(t)],
    viewport: smallWindow,
  });
  const { page, button, call, command, notice, texts } = studio;
  const live = () => call("GET", "characters/default");
  const sliders = () => page.locator(".dial input").evaluateAll((all) => all.map((one) => one.valueAsNumber));
  const height = page.getByLabel("Sensor height");
  const mannequin = Buffer.from(await (await fetch(`${studio.server.url}/rigs/default/model`)).arrayBuffer());
  const open = async (name, buffer) => {
    await page.locator("#file").setInputFiles({ name, mimeType: "application/octet-stream", buffer });
    await page.locator("#open:not([aria-busy])").waitFor();
  };
  const startRecording = async () => {
    await command("capture", { device: "kinect-v1" });
    const { take } = await command("record", { on: true });
    for (let frame = 0; frame <= 6; ++frame)
      await command("track", { time: frame / 15, ...kinectFrame({ left: 8, right: 8 }) });
    return take;
  };

  await t.test("a file that the browser cannot show replaces nothing", async () => {
    await open("anna.vrm", greenVrm(mannequin));
    const { rig } = await live();
    assert.equal(rig.name, "anna.vrm");
    await page.route("**/model", (route) => route.fulfill({ body: "not a model" }));
    for (const name of ["anna.vrm", "ben.glb"]) {
      await open(name, mannequin);
      await notice(`${name} cannot be used`).waitFor();
    }
    await page.unroute("**/model");
    assert.deepEqual([(await live()).rig, (await call("GET", "rigs")).rigs], [rig, ["default", "anna.vrm"]]);
    await eventually(async () => assert.ok((await studio.picture()).green.count > 100));

    await open("anna.vrm", mannequin);
    await eventually(async () => assert.equal((await studio.picture()).green.count, 0));
    assert.deepEqual(await texts("#rig option"), ["Default", "anna.vrm"]);
  });

  await t.test("a restarted server is sent what the studio holds, and the rest is told", async () => {
    await button("Punch").click();
    await studio.tab("Capture");
    const take = await startRecording();
    await height.fill("1.3");
    await height.press("Enter");
    await eventually(async () => assert.equal((await command("capture", {})).floorOffset, 1.3));
    await page.getByRole("button", { name: "Stop recording · 0.4 s" }).waitFor();

    await studio.restart(() => page.getByRole("slider", { name: "Reach" }).fill("0.5"));
    const { rig, effort, shape } = await live();
    assert.deepEqual([rig.name, effort, shape], ["anna.vrm", "space=1 weight=1 time=1", "reach=0.5"]);
    assert.equal((await command("capture", {})).floorOffset, 1.3);
    const told = await notice("The server has restarted").innerText();
    assert.match(told, /the character, the style, and the sensor's height again/);
    assert.ok(
      told.includes(`lost the recording: it stopped after 0.4 s, and that much is kept as ${take}`),
      told,
    );
    assert.ok(Math.abs((await command("render", { take, fps: 15 })).plan.duration - 0.4) < 0.01);
    await notice("The server has restarted").getByRole("button").click();
  });

  await t.test("the sliders follow another program, and a reload shows what it has set", async () => {
    await command("set", { effort: "float" });
    await eventually(async () => assert.deepEqual(await sliders(), [-1, -1, -1, 0, 0, 0, 0, 0.5]));
    await command("set", { effort: "time=0.5", shape: "left.vertical=1" });
    await command("capture", { floorOffset: 0.8 });
    await startRecording();
    await page.reload();
    await studio.tab("Capture");
    await page.getByRole("button", { name: "Stop recording · 0.4 s" }).waitFor();
    await eventually(async () => assert.equal(await page.inputValue("#rig"), "anna.vrm"));
    assert.deepEqual([await sliders(), await height.inputValue()], [[0, 0, 0.5, 0, 0, 0, 0, 0], "0.8"]);
    assert.match(await page.locator("#beyond-dials").innerText(), /left\.vertical=1 right\.reach=0\.5/);
  });

  await t.test("a character whose file the page does not hold is told as lost", async () => {
    const { shape } = await live();
    await studio.restart();
    await notice("lost the character: this page does not hold anna.vrm; open it again").waitFor();
    await eventually(async () => assert.equal(await page.inputValue("#rig"), "default"));
    assert.equal((await live()).shape, shape);
  });

  assert.deepEqual(studio.complaints, []);
});
