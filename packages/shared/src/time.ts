export const seconds = (count: number): number => count * 1000;
export const minutes = (count: number): number => seconds(count * 60);
export const hours = (count: number): number => minutes(count * 60);
export const days = (count: number): number => hours(count * 24);

export const ago = (duration: number): Date => new Date(Date.now() - duration);
export const fromNow = (duration: number): Date => new Date(Date.now() + duration);

export const epochOf = (time: Date | number): number => Math.floor(Number(time) / 1000);

/** An asset seen within this window is active; an issue not seen within it is possibly fixed. */
export const ACTIVE_WINDOW = days(7);

/** As `2027-12-31`, in UTC. */
export const dayOf = (date: Date | null | undefined): string | null => date?.toISOString().slice(0, 10) ?? null;

/** Until the end of a day in UTC: 1 on that day, and 0 or less after it. */
export const daysLeftUntil = (day: Date | string): number =>
  Math.ceil((new Date(day).getTime() - Date.now()) / days(1)) + 1;
