export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

export function toBase64(bytes: Uint8Array): string {
  const mostArguments = 8192;
  let characters = "";
  for (let at = 0; at < bytes.length; at += mostArguments) {
    characters += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + mostArguments)) as string;
  }
  return btoa(characters);
}
