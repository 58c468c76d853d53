import { expect, test } from "vitest";
import { Pairing } from "./pairing.ts";
import { isPushService } from "./push/endpoints.ts";

test("pairing is possible again a minute after too many wrong attempts, with the same link", () => {
  const pairing = new Pairing();
  const code = pairing.issue(300_000);
  for (let n = 0; n < 10; n++) expect(pairing.redeem("guess", 0)).toBe("link-expired");
  expect(pairing.redeem(code, 59_999)).toBe("too-many-attempts");
  expect(pairing.redeem(code, 60_000)).toBeUndefined();
  expect(pairing.redeem(code, 60_000)).toBe("link-used");
});

test.each([
  ["https://fcm.googleapis.com/fcm/send/abc", true],
  ["https://web.push.apple.com/abc", true],
  ["https://updates.push.services.mozilla.com/wpush/v2/abc", true],
  ["https://wns2-par02p.notify.windows.com/w/?token=abc", true],
  ["https://push.test/abc", true],
  ["https://push.test:8443/abc", false],
  ["http://fcm.googleapis.com/abc", false],
  ["https://fcm.googleapis.com:8443/abc", false],
  ["https://fcm.googleapis.com.other.test/abc", false],
  ["https://fcm.googleapis.com@other.test/abc", false],
  ["https://other.test/.push.apple.com", false],
  ["https://localhost/abc", false],
  ["blob:https://fcm.googleapis.com/abc", false],
  ["nonsense", false],
])("%s is a push service: %s", (endpoint, expected) => {
  expect(isPushService(endpoint, ["https://push.test/"])).toBe(expected);
});
