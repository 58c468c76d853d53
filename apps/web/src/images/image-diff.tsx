/** The versions of a changed image, side by side. An SVG is shown as an image too, in which nothing can run or load. */
import type { ImageSide, ReviewFile } from "@cueloop/view-model/internal";
import { useSignal } from "@preact/signals";
import { ImageOff, MessageSquarePlus } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { daemon } from "../connection/index.ts";
import { useReview } from "../review/review.ts";
import { at } from "../review/rows/pointer.ts";
import { errorText } from "../ui/notice.tsx";
import { Sheet } from "../ui/sheet.tsx";
import "./images.css";

interface LoadedImage {
  address: string;
  facts: string;
}

/** An image that scrolls out of view and back is not fetched again, while it is among the last so many. */
const MAX_KEPT = 16;
const kept = new Map<string, Promise<LoadedImage>>();

function describeSize(bytes: number): string {
  if (bytes < 1024) return `${bytes} bytes`;
  return bytes < 2 ** 20 ? `${(bytes / 1024).toFixed(1)} KiB` : `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}

async function fetchImage(id: string, { request }: ImageSide): Promise<LoadedImage> {
  const { mediaType, size, base64 } = await daemon.call("session.image", { id, ...request });
  // Opened in a tab of its own, a data: address has no origin. A blob: address would have the app's.
  const image = Object.assign(new Image(), { src: `data:${mediaType};base64,${base64}` });
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () =>
      reject(new Error(`This image (${describeSize(size)}) is damaged, so it cannot be shown.`));
  });
  return {
    address: image.src,
    facts: `${image.naturalWidth} × ${image.naturalHeight}, ${describeSize(size)}`,
  };
}

function loadImage(id: string, side: ImageSide): Promise<LoadedImage> {
  const key = JSON.stringify([id, side.request, side.version]);
  const loading = kept.get(key) ?? fetchImage(id, side);
  kept.set(key, loading);
  loading.catch(() => kept.delete(key));
  for (const oldest of [...kept.keys()].slice(0, -MAX_KEPT)) kept.delete(oldest);
  return loading;
}

function Version({ id, side }: { id: string; side: ImageSide }) {
  const result = useSignal<LoadedImage | { error: string }>();
  const isEnlarged = useSignal(false);
  useEffect(() => {
    let isWanted = true;
    result.value = undefined;
    void loadImage(id, side)
      .catch((error: unknown) => ({ error: errorText(error) }))
      .then((loaded) => isWanted && (result.value = loaded));
    return () => void (isWanted = false);
  }, [id, JSON.stringify(side.request), side.version]);

  const loaded = result.value;
  const image = loaded && "address" in loaded ? loaded : undefined;
  const name = `${side.label}: ${side.request.path}`;
  return (
    <figure>
      <figcaption>
        <span class={`badge tone-${side.tone}`}>{side.label}</span> {image?.facts}
      </figcaption>
      {image ? (
        <button class="image-box" title="Show at full size" onClick={() => (isEnlarged.value = true)}>
          <img src={image.address} alt={name} />
        </button>
      ) : (
        <div class="image-box tone-faint">
          {loaded && "error" in loaded ? (
            <p>
              <ImageOff />
              {loaded.error}
            </p>
          ) : (
            "Loading…"
          )}
        </div>
      )}
      {image && isEnlarged.value && (
        <Sheet title={name} class="image-sheet" onClose={() => (isEnlarged.value = false)}>
          <div class="image-full-size" tabIndex={0}>
            <img src={image.address} alt={name} />
          </div>
        </Sheet>
      )}
    </figure>
  );
}

export function ImageDiff({ file, sides }: { file: ReviewFile; sides: ImageSide[] }) {
  const review = useReview();
  const { thread, content, sections } = review.state;
  const comment = () =>
    review.act(at(sections.find((section) => section.file === file)?.start ?? 0), "comment_file");
  return (
    <>
      <div class="image-diff">
        {sides.map((side) => (
          <Version key={side.label} id={thread.id} side={side} />
        ))}
      </div>
      {content.scope.type !== "round" && (
        <button class="button quiet small image-comment" onClick={comment}>
          <MessageSquarePlus /> Comment on this image
        </button>
      )}
    </>
  );
}
