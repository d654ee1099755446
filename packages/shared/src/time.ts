export const seconds = (count: number): number => count * 1000;
export const minutes = (count: number): number => seconds(count * 60);
export const hours = (count: number): number => minutes(count * 60);
export const days = (count: number): number => hours(count * 24);

export const ago = (duration: number): Date => new Date(Date.now() - duration);
export const fromNow = (duration: number): Date => new Date(Date.now() + duration);

export const epochOf = (time: Date | number): number => Math.floor(Number(time) / 1000);

/** An asset seen within this window is active; an issue not seen within it is possibly fixed. */
export const ACTIVE_WINDOW = days(7);
