import { useEffect, useState } from "react";

const DELAY_MS = 300;

/** Returns `value` once it has been stable for `DELAY_MS`. Values are compared as JSON. */
export function useDebouncedValue<Value>(value: Value): Value {
  const json = JSON.stringify(value);
  const [debouncedJson, setDebouncedJson] = useState(json);
  useEffect(() => {
    const timer = setTimeout(() => setDebouncedJson(json), DELAY_MS);
    return () => clearTimeout(timer);
  }, [json]);
  return JSON.parse(debouncedJson);
}
