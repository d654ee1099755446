/** Shown wherever a first scan starts. */
export const SCAN_TIMING =
  'The first assets usually appear within 15 minutes. A full check takes up to 72 hours, in which all ports of verified addresses, ranges and cloud accounts are swept.';
