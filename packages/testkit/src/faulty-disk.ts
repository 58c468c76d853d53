export interface DiskCall {
  method: string;
  path: string;
}

export interface FaultyDisk<D> {
  disk: D;
  /** Every call so far. Empty it to start counting again. */
  calls: DiskCall[];
  /** From now on, calls that `when` picks throw an error with this code. With no arguments, none do. */
  fail(code?: string, when?: (call: DiskCall, index: number) => boolean): void;
}

/** Wraps a store's Disk so that a test can watch its calls and make chosen ones fail. A write that meets ENOSPC is half done. */
export function faultyDisk<D extends object>(real: D): FaultyDisk<D> {
  const calls: DiskCall[] = [];
  let fault: ((call: DiskCall) => string | undefined) | undefined;
  const disk = new Proxy(real, {
    get:
      (target, method: string) =>
      (path: string, ...rest: unknown[]) => {
        const call = { method, path };
        calls.push(call);
        const code = fault?.(call);
        const pass = (...args: unknown[]) =>
          Reflect.apply(Reflect.get(target, method) as () => unknown, target, [path, ...args]) as unknown;
        if (!code) return pass(...rest);
        if (code === "ENOSPC" && (method === "write" || method === "append")) {
          const data = rest[0] as string | Uint8Array;
          pass(data.slice(0, Math.floor(data.length / 2)));
        }
        throw Object.assign(new Error(`${code}: ${method} failed`), { code });
      },
  });
  return {
    disk,
    calls,
    fail(code, when = () => true) {
      let index = 0;
      fault = (call) => (when(call, index++) ? code : undefined);
    },
  };
}
