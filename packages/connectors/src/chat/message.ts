/** All of it is plain text, whatever it holds. The URLs are the product's own. */
export interface ChatMessage {
  title: string;
  sections: {
    heading: string;
    items: { label?: string; text: string; detail?: string; url?: string }[];
    more: number;
  }[];
  /** Leads to the console. */
  url: string;
  footer: string;
}

export const flat = (text: string): string => text.replaceAll(/[\s\p{Cc}]+/gu, ' ').trim();
