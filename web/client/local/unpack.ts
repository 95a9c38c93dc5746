import { XzReadableStream } from "xz-decompress";

import { fromBase64 } from "../base64.js";

/** The built files are packed into scripts, which every bundler and Node load with no set-up. */
export function unpack(base64: string): Promise<ArrayBuffer> {
  return new Response(new XzReadableStream(new Blob([fromBase64(base64)]).stream())).arrayBuffer();
}
