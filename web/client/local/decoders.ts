/** By glTF extension, a download of what ../../decoders.js packs. */
export type Decoders = Record<string, () => Promise<{ text: string }>>;

/**
 * The engine's copy of the player has an empty element for each decoder, and drops those that a model does
 * not need. This fills the rest, so that a decoder is downloaded only for a model that uses it.
 */
export async function fillDecoders(page: Blob, decoders: Decoders): Promise<Blob> {
  let html = await page.text();
  for (const [extension, download] of Object.entries(decoders)) {
    const opening = `<script id="${extension}" type="text/plain">`;
    if (!html.includes(`${opening}</script>`)) continue;
    const { text } = await download();
    html = html.replace(opening, () => opening + text);
  }
  return new Blob([html], { type: page.type });
}
