/** A running prototype with its controls: using it or pointing at it, its width, and what it was refused. */
import { type Signal, useSignal } from "@preact/signals";
import { Crosshair, Monitor, MousePointer2, RotateCw, ShieldAlert, Smartphone } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isPhone } from "../ui/is-phone.ts";
import { useKeys } from "../ui/keys.tsx";
import { Notice } from "../ui/notice.tsx";
import type { FrameView, FromFrame, PickedElement } from "./messages.ts";
import { PrototypeFrame } from "./prototype-frame.tsx";

const WIDTHS_PX = { phone: 390, desktop: 1280 };
const MAX_LISTED = 50;

interface Props extends Omit<FrameView, "isPointing"> {
  source: string;
  onPick: (element: PickedElement) => void;
  onMarker: (id: string) => void;
}

function Choice<T>(props: {
  of: Signal<T>;
  value: T;
  label: string;
  icon: typeof Monitor;
  isBrief?: boolean;
}) {
  const { of, value, label, icon: Icon, isBrief } = props;
  return (
    <button
      class="button"
      aria-pressed={of.value === value}
      aria-label={label}
      onClick={() => (of.value = value)}
    >
      <Icon />
      <span class={isBrief ? "desktop-only" : undefined}>{label}</span>
    </button>
  );
}

function Blocked({ things }: { things: readonly string[] }) {
  const count = things.length < MAX_LISTED ? things.length : `${MAX_LISTED} or more`;
  return (
    <details class="prototype-blocked">
      <summary>
        <ShieldAlert /> It wanted {things.length === 1 ? "1 thing that was" : `${count} things that were`}{" "}
        blocked
      </summary>
      <div tabIndex={0}>
        <p>A prototype has no network here. It must hold its own scripts, styles and images.</p>
        <ul>
          {things.map((what) => (
            <li key={what}>{what}</li>
          ))}
        </ul>
      </div>
    </details>
  );
}

export function Stage({ source, markers, current, onPick, onMarker }: Props) {
  const isPointing = useSignal(false);
  const width = useSignal<keyof typeof WIDTHS_PX>(isPhone.peek() ? "phone" : "desktop");
  const blocked = useSignal<readonly string[]>([]);
  const stopped = useSignal<string>();
  const starts = useSignal(0);
  const room = useSignal(0);
  const stage = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => (room.value = entry?.contentRect.width ?? 0));
    if (stage.current) observer.observe(stage.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    blocked.value = [];
    stopped.value = undefined;
  }, [source, starts.value]);

  function pointByKeys(): void {
    isPointing.value = true;
    stage.current?.querySelector("iframe")?.contentWindow?.[0]?.focus();
  }
  useKeys("Prototype", [
    { keys: ["c"], help: "point: j and k choose, and enter comments", run: pointByKeys },
  ]);

  function receive(message: FromFrame): void {
    if (message.type === "blocked") {
      if (blocked.value.length < MAX_LISTED && !blocked.value.includes(message.what))
        blocked.value = [...blocked.value, message.what];
    } else if (message.type === "left") {
      stopped.value = `The prototype tried to go to ${message.address || "another page"}, which was blocked.`;
    } else if (!isPointing.value) return;
    else if (message.type === "picked") onPick(message);
    else if (message.type === "marker") onMarker(message.id);
    else {
      isPointing.value = false;
      stage.current?.focus();
    }
  }

  const wanted = WIDTHS_PX[width.value];
  // A desktop page is scaled down to fit. A phone's is only ever as wide as the room, which is then a phone itself.
  const shown = width.value === "phone" ? Math.min(wanted, room.value) : Math.max(wanted, room.value);
  const scale = Math.min(1, room.value / shown || 1);
  const startAgain = () => starts.value++;
  return (
    <div class="prototype-main">
      <div class="prototype-controls">
        <div class="prototype-choices" role="group" aria-label="What a click does">
          <Choice of={isPointing} value={false} label="Use" icon={MousePointer2} />
          <Choice of={isPointing} value={true} label="Point" icon={Crosshair} />
        </div>
        <div class="prototype-choices" role="group" aria-label="Width">
          <Choice of={width} value="phone" label="Phone" icon={Smartphone} isBrief />
          <Choice of={width} value="desktop" label="Desktop" icon={Monitor} isBrief />
        </div>
        <button
          class="button quiet icon"
          aria-label="Reload the prototype"
          title="Reload the prototype"
          onClick={startAgain}
        >
          <RotateCw />
        </button>
      </div>
      <div class="prototype-stage" ref={stage} tabIndex={-1}>
        {stopped.value ? (
          <Notice
            tone="warning"
            action={
              <button class="button" onClick={startAgain}>
                Start again
              </button>
            }
          >
            {stopped.value}
          </Notice>
        ) : (
          <div
            class={`prototype-screen ${isPointing.value ? "pointing" : ""}`}
            style={{ width: `${shown}px`, height: `${100 / scale}%`, scale: String(scale) }}
          >
            <PrototypeFrame
              key={`${starts.value} ${source}`}
              source={source}
              view={{ isPointing: isPointing.value, markers, current }}
              onMessage={receive}
              onFailure={(text) => (stopped.value = text)}
            />
          </div>
        )}
      </div>
      {blocked.value.length > 0 && <Blocked things={blocked.value} />}
    </div>
  );
}
