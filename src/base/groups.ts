/** Puts a value last in its key's list. */
export function addTo<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  if (!groups.get(key)?.push(value)) groups.set(key, [value]);
}

/** The first value with each key. */
export function distinct<Value>(values: Value[], keyOf: (value: Value) => unknown): Value[] {
  const seen = new Set<unknown>();
  return values.filter((value) => !seen.has(keyOf(value)) && seen.add(keyOf(value)));
}

export function groupBy<Key, Value>(values: Value[], keyOf: (value: Value) => Key): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const value of values) addTo(groups, keyOf(value), value);
  return groups;
}

/** The values that are left once each of the `known` has cancelled one with its key. */
export function surplus<Value>(values: Value[], keyOf: (value: Value) => string, known: string[]): Value[] {
  const spare = groupBy(known, (key) => key);
  return values.filter((value) => spare.get(keyOf(value))?.pop() === undefined);
}

/** Those that pass the test, and the others. */
export function partition<Value>(values: Value[], test: (value: Value) => boolean): [Value[], Value[]] {
  return [values.filter(test), values.filter((value) => !test(value))];
}
