/** Computes a value on first use and keeps it, even when it is undefined. */
export function once<T>(compute: () => T): () => T {
  let kept: { value: T } | undefined;
  return () => (kept ??= { value: compute() }).value;
}

/** Like `once`, for each key. */
export function oncePerKey<T>(compute: (key: string) => T): (key: string) => T {
  return keptIn(new Map(), compute);
}

/** Like `once`, for each object, and kept no longer than that object. */
export function oncePerObject<Key extends object, T>(compute: (key: Key) => T): (key: Key) => T {
  return keptIn(new WeakMap(), compute);
}

function keptIn<Key, T>(
  kept: Pick<Map<Key, T>, 'get' | 'has'> & { set(key: Key, value: T): unknown },
  compute: (key: Key) => T,
) {
  return (key: Key): T => {
    let value = kept.get(key);
    if (value === undefined && !kept.has(key)) kept.set(key, (value = compute(key)));
    return value as T;
  };
}
