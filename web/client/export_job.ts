import type { Connection } from "./connection.js";
import type { ExportControls, Exported, ExportRequest, Problem } from "./protocol.js";

const pollMilliseconds = 250;

/** A job is unknown to the server while it waits for its turn, and once it has ended. */
const ignore = () => undefined;

async function fetchExport(connection: Connection, path: string, request: ExportRequest): Promise<Exported> {
  const response = await connection.request("POST", path, request);
  const warnings = JSON.parse(response.headers.get("Gestura-Warnings") ?? "[]") as Problem[];
  return { file: await response.blob(), warnings };
}

/** Posts an export to `path`. For `controls` it does so as a job, which it follows until the server answers. */
export async function runExport(
  connection: Connection,
  path: string,
  request: ExportRequest,
  { onProgress, signal }: ExportControls,
): Promise<Exported> {
  if (!onProgress && !signal) return fetchExport(connection, path, request);
  signal?.throwIfAborted();
  const job = Math.random().toString(36).slice(2);
  let isRunning = true;
  const cancel = () => void connection.request("DELETE", `exports/${job}`).catch(ignore);
  const tell = ({ done }: { done: number }) => {
    if (isRunning && !signal?.aborted) onProgress?.(done);
  };
  const polling = setInterval(() => {
    if (signal?.aborted) cancel();
    else if (onProgress) void connection.json<{ done: number }>("GET", `exports/${job}`).then(tell, ignore);
  }, pollMilliseconds);

  return new Promise((resolve, reject) => {
    const abort = () => {
      cancel();
      reject(signal?.reason as Error);
    };
    signal?.addEventListener("abort", abort);
    fetchExport(connection, `${path}?job=${job}`, request)
      .finally(() => {
        isRunning = false;
        clearInterval(polling);
        signal?.removeEventListener("abort", abort);
      })
      .then(resolve, reject);
  });
}
