/** Rules for a prototype's markup that both the app and its script inside the frame use. */

/** The app puts this on each element of the source, with the number of the line on which its tag starts. */
export const LINE_ATTRIBUTE = "data-cueloop-line";

/**
 * `srcdoc` would start a page that has WebRTC again, and a `link` can open a connection in advance. An XML entity
 * could spell either. None of these names can be written with a character reference.
 */
const DANGEROUS_NAME = /srcdoc|<!ENTITY|<(?:[^\s<>:]*:)?link(?=[\s/>]|$)/gi;

// A prototype can replace any method of a string or a pattern, so these are taken before it runs.
const { apply } = Reflect;
// oxlint-disable-next-line typescript/unbound-method
const [exec, slice] = [RegExp.prototype.exec, String.prototype.slice];

/** Returns the markup with an underscore after each dangerous name, which makes it mean nothing to a browser. */
export function disarm(markup: string): string {
  let result = "";
  let copied = 0;
  while (apply(exec, DANGEROUS_NAME, [markup])) {
    result += `${apply(slice, markup, [copied, DANGEROUS_NAME.lastIndex])}_`;
    copied = DANGEROUS_NAME.lastIndex;
  }
  return result + apply(slice, markup, [copied]);
}
