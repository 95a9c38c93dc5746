type Area = "localStorage" | "sessionStorage";

/** Nothing also if storage is turned off, or holds something else there. */
export function stored(area: Area, key: string): unknown {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Without a value it removes the key. False if storage is turned off or full. */
export function store(area: Area, key: string, value?: unknown): boolean {
  try {
    if (value === undefined) window[area].removeItem(key);
    else window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function storedKeys(area: Area): string[] {
  try {
    return Object.keys(window[area]);
  } catch {
    return [];
  }
}
