import { useState } from 'react';

function read<Value>(key: string, fallback: Value): Value {
  try {
    return (JSON.parse(localStorage.getItem(key) ?? 'null') as Value | null) ?? fallback;
  } catch {
    return fallback;
  }
}

/** A preference that this browser remembers. */
export function useStored<Value>(name: string, fallback: Value): [Value, (value: Value) => void] {
  const key = `foreshore.${name}`;
  const [written, setWritten] = useState<Record<string, Value>>({});
  const store = (value: Value): void => {
    localStorage.setItem(key, JSON.stringify(value));
    setWritten({ [key]: value });
  };
  return [written[key] ?? read(key, fallback), store];
}
