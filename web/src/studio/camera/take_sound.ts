const rate = 24_000;

function wavOf(samples: Float32Array): Blob {
  const whole = Int16Array.from(samples, (sample) => Math.max(-32768, Math.min(32767, 32768 * sample)));
  const [pcmInOneChannel, twoBytesOf16Bits] = [0x1_0001, 0x10_0002];
  return new Blob([
    "RIFF",
    Uint32Array.of(36 + whole.byteLength),
    "WAVEfmt ",
    Uint32Array.of(16, pcmInOneChannel, rate, 2 * rate, twoBytesOf16Bits),
    "data",
    Uint32Array.of(whole.byteLength),
    whole,
  ]);
}

/** A WAV of `buffer` between two of its times, in seconds. Where it has nothing there is silence. */
export async function excerpt(buffer: AudioBuffer, from: number, to: number): Promise<Blob> {
  const context = new OfflineAudioContext(1, Math.max(1, Math.round((to - from) * rate)), rate);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start(Math.max(0, -from), Math.max(0, from));
  return wavOf((await context.startRendering()).getChannelData(0));
}

/** Nothing if it has no sound that the browser can read. */
export async function soundOfVideo(file: Blob): Promise<AudioBuffer | undefined> {
  try {
    return await new OfflineAudioContext(1, 1, rate).decodeAudioData(await file.arrayBuffer());
  } catch {
    return undefined;
  }
}
