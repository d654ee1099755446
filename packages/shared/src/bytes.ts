export const kilobytes = (count: number): number => count * 1024;
export const megabytes = (count: number): number => kilobytes(count * 1024);
