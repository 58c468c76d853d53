/** A push service on loopback, and a browser's keys for it. It decrypts and checks each message as the standards say. */
import crypto from "node:crypto";
import http from "node:http";
import { buffer } from "node:stream/consumers";
import { listening } from "./wire.ts";

const hkdf = (secret: Buffer, salt: Buffer, info: crypto.BinaryLike, bytes: number) =>
  Buffer.from(crypto.hkdfSync("sha256", secret, salt, info, bytes));

/** RFC 8291. The body is a salt, a record size, the sender's key, and one record. */
function decrypt(body: Buffer, own: crypto.ECDH, auth: Buffer): string {
  const [salt, senderKey, record] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
  const info = Buffer.concat([Buffer.from("WebPush: info\0"), own.getPublicKey(), senderKey]);
  const secret = hkdf(own.computeSecret(senderKey), auth, info, 32);
  const key = hkdf(secret, salt, "Content-Encoding: aes128gcm\0", 16);
  const decipher = crypto.createDecipheriv(
    "aes-128-gcm",
    key,
    hkdf(secret, salt, "Content-Encoding: nonce\0", 12),
  );
  decipher.setAuthTag(record.subarray(-16));
  const padded = Buffer.concat([decipher.update(record.subarray(0, -16)), decipher.final()]);
  return padded.subarray(0, padded.lastIndexOf(2)).toString();
}

/** RFC 8292. Returns the key that signed the request for this service, or undefined if the signature is wrong. */
function signerOf(authorization: string, origin: string): string | undefined {
  const [, signed, claims, signature, publicKey] = /^vapid t=([\w-]+\.([\w-]+))\.([\w-]+), k=(.+)$/.exec(
    authorization,
  );
  const point = Buffer.from(publicKey, "base64url");
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((part) => part.toString("base64url"));
  const key = { key: { kty: "EC", crv: "P-256", x, y }, format: "jwk", dsaEncoding: "ieee-p1363" } as const;
  const isSigned = crypto.verify("sha256", Buffer.from(signed), key, Buffer.from(signature, "base64url"));
  return isSigned && JSON.parse(Buffer.from(claims, "base64url").toString()).aud === origin
    ? publicKey
    : undefined;
}

function newBrowserKeys() {
  const pair = crypto.createECDH("prime256v1");
  pair.generateKeys();
  return { secret: pair.getPrivateKey("base64url"), auth: crypto.randomBytes(16).toString("base64url") };
}

export async function aPushService(browserKeys = newBrowserKeys()) {
  const own = crypto.createECDH("prime256v1");
  own.setPrivateKey(browserKeys.secret, "base64url");
  const auth = Buffer.from(browserKeys.auth, "base64url");
  const keys = { p256dh: own.getPublicKey("base64url"), auth: browserKeys.auth };
  const received = [];
  /** The statuses of the next answers. After those it accepts everything. */
  const statuses: number[] = [];
  const server = http.createServer((request, response) => {
    function receive(body: Buffer): void {
      const { authorization, topic } = request.headers;
      const message = JSON.parse(decrypt(body, own, auth));
      received.push({ ...message, topic, signer: signerOf(authorization, origin), url: request.url });
      response.writeHead(statuses.shift() ?? 201, { Location: `${origin}/redirected` }).end();
    }
    // A daemon that is ended in the middle of its request needs no answer.
    void buffer(request).then(receive, () => response.destroy());
  });
  const origin = `http://127.0.0.1:${await listening(server)}`;
  return {
    origin,
    browserKeys,
    received,
    statuses,
    subscription: { endpoint: `${origin}/push/one`, keys },
    setting: `[web]\npush_services = ["${origin}"]\n`,
  };
}
