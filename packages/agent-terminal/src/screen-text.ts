/** A captured screen, made safe to print. */

const COLOUR = /\x1b\[[\d;:]*m/g;
const LINK = /\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)/g;
const OTHER_CODE = /\x1b(?!\[[\d;:]*m)|[\0-\x08\x0b-\x1a\x1c-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

export const colouredScreen = (screen: string): string => screen.replace(LINK, "").replace(OTHER_CODE, "");

export const plainScreen = (screen: string): string => colouredScreen(screen).replace(COLOUR, "");
