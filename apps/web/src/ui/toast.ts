import { seconds } from '@foreshore/shared/time';
import { createStore } from './store.ts';

const MAX_SHOWN = 3;

export interface Toast {
  kind: 'success' | 'error' | 'info';
  title: string;
  detail?: string;
}

export const toasts = createStore<Toast[]>([]);

export const dismiss = (shown: Toast): void => toasts.set(toasts.get().filter((other) => other !== shown));

const show =
  (kind: Toast['kind'], usualDuration: number) =>
  (title: string, detail?: string, duration = usualDuration): void => {
    const added = { kind, title, detail };
    toasts.set([...toasts.get().filter((other) => other.title !== title), added].slice(-MAX_SHOWN));
    setTimeout(() => dismiss(added), duration);
  };

export const toast = {
  success: show('success', seconds(4)),
  info: show('info', seconds(4)),
  error: show('error', seconds(8)),
};
