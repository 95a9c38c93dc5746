// What the studio says when the camera, a video or Holistic cannot be used.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";

import { temporaryFolder } from "./client_support.mjs";
import { ffmpeg } from "./film.mjs";
import { program, root } from "./program.mjs";
import { browserTests, drop, openStudio, smallWindow } from "./studio_page.mjs";

const { browser, test } = await browserTests(["--use-fake-device-for-media-stream", "--deny-permission-prompts"]);

test("what cannot be used is explained, and leaves no take", async (t) => {
  const folder = temporaryFolder(t);
  const executable = join(folder, "gestura"); // Away from the build folder's Holistic.
  copyFileSync(program, executable);
  const studio = await openStudio(t, browser, { executable, viewport: smallWindow });
  const { page, server } = studio;
  const told = async (pattern) => {
    await studio.notice(pattern).getByRole("button", { name: "Dismiss" }).click();
    await page.locator("#inset").waitFor({ state: "detached" });
  };
  const emptyRoom = (name, seconds) => {
    ffmpeg("-f", "lavfi", "-i", `color=gray:s=160x120:r=10:d=${seconds}`, join(folder, name));
    return readFileSync(join(folder, name));
  };
  await studio.tab("Capture");

  await t.test("Holistic, until it is installed where the message says", async () => {
    await studio.button("Start the camera").click();
    await told(/is not installed\. In the folder where gestura serve runs, run "npm install @mediapipe\/holistic/);
    const packages = "node_modules/@mediapipe";
    mkdirSync(join(server.folder, packages), { recursive: true });
    symlinkSync(join(root, "web", packages, "holistic"), join(server.folder, packages, "holistic"));
  });

  await t.test("a camera that is denied, or is not there", async () => {
    await studio.button("Start the camera").click();
    await told("The camera cannot be used: permission was denied");
    await page.evaluate(() => {
      navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", "NotFoundError"));
    });
    await studio.button("Start the camera").click();
    await told("The camera cannot be used: there is none");
  });

  await t.test("a video that cannot be decoded, has nobody in it, or is cancelled", async () => {
    await drop(page, "notes.mp4", Buffer.from("These are no pictures."));
    await told("notes.mp4 cannot be used: this browser cannot decode it");
    await drop(page, "room.webm", emptyRoom("room.webm", 0.3));
    await told("room.webm cannot be used: nobody is in view");
    await drop(page, "long.mp4", emptyRoom("long.mp4", 60));
    await page.locator("#inset").getByText("Nobody is in view").waitFor();
    await studio.button("Cancel").click();
    await page.locator("#inset").waitFor({ state: "detached" });
    await page.getByText("No tracker is sending").waitFor();
    assert.deepEqual(await studio.texts(".notice"), []);
  });

  assert.deepEqual((await studio.call("GET", "takes")).takes, []);
  assert.deepEqual(studio.complaints, []);
});
