import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { tempDir } from "@cueloop/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { hasBarePipe, openBarePipe } from "./bare-pipe.ts";
import { openPipe } from "./pipe.ts";

async function aServer(serve) {
  const file = `${tempDir()}/socket`;
  const server = net.createServer((socket) => serve(socket.on("error", () => {}))).listen(file);
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return file;
}

function heard(pipe) {
  const seen = { chunks: [], closes: 0 };
  pipe.listen(
    (chunk) => seen.chunks.push(chunk),
    () => seen.closes++,
  );
  onTestFinished(() => void pipe.close());
  return seen;
}

describe.each([["node:net", openPipe], ...(hasBarePipe ? [["the bare handle", openBarePipe]] : [])])(
  "a Pipe on %s",
  (_, open) => {
    test("carries more than the socket holds, in order", async () => {
      const pipe = await open(await aServer((socket) => socket.pipe(socket)));
      const seen = heard(pipe);
      const counting = Array.from({ length: 400_000 }, (_, n) => `${n}é🎉`).join("");
      const sent = [["line", counting, "", "語"], ["short"], [counting], ["last", counting]];
      for (const texts of sent) pipe.write(texts);
      const all = Buffer.from(sent.flat().join(""));
      await expect.poll(() => Buffer.concat(seen.chunks).length).toBe(all.length);
      expect(Buffer.concat(seen.chunks).equals(all)).toBe(true);
    });

    test("gives the last words of a peer that leaves, then closes once", async () => {
      const pipe = await open(await aServer((socket) => socket.end("bye")));
      const seen = heard(pipe);
      await expect.poll(() => seen.closes).toBe(1);
      pipe.write(["late"]);
      pipe.close();
      expect([String(Buffer.concat(seen.chunks)), pipe.isOpen, seen.closes]).toEqual(["bye", false, 1]);
    });

    test("closes when the peer leaves in the middle of a write", async () => {
      const pipe = await open(await aServer((socket) => socket.once("data", () => socket.destroy())));
      const seen = heard(pipe);
      pipe.write(["line", "x".repeat(20_000_000)]);
      await expect.poll(() => seen.closes).toBe(1);
    });

    test("names why it cannot connect", async () => {
      const dir = tempDir();
      fs.writeFileSync(`${dir}/file`, "");
      await expect(open(`${dir}/none`)).rejects.toMatchObject({ code: "ENOENT" });
      await expect(open(`${dir}/file/socket`)).rejects.toMatchObject({ code: "ENOTDIR" });
    });
  },
);
