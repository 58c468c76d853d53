/** Recognises the images among a diff's files: by name for a screen, and by their first bytes for the daemon. */
const IMAGE_PATH = /\.(?:png|jpe?g|gif|webp|svg)$/i;

const SIGNATURES = [
  ["image/png", /^\x89PNG\r\n\x1a\n/],
  ["image/jpeg", /^\xff\xd8\xff/],
  ["image/gif", /^GIF8[79]a/],
  ["image/webp", /^RIFF[^]{4}WEBP/],
  ["image/svg+xml", /^(?:\xef\xbb\xbf)?\s*(?:<[?!][^]*?)?<svg[\s>]/],
] as const;
/** An SVG may start with a declaration and a licence. */
const SIGNATURE_BYTES = 8192;

export const isImagePath = (path: string): boolean => IMAGE_PATH.test(path);

/** Returns the media type of these bytes, or undefined when they are not an image that a browser is given. */
export function imageTypeOf(bytes: Uint8Array): (typeof SIGNATURES)[number][0] | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, SIGNATURE_BYTES));
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
}
