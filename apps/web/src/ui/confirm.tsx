import { Button, Dialog, DialogActions, DialogContent, DialogTitle } from '@mui/material';
import type { ReactNode } from 'react';
import { createStore, useStore } from './store.ts';

interface Question {
  title: string;
  body: ReactNode;
  /** The label of the button that goes ahead. */
  action: string;
  isDangerous?: boolean;
}

const asked = createStore<(Question & { answer: (isConfirmed: boolean) => void }) | null>(null);

/** `if (await confirm({ … })) remove.mutate(…)` */
export const confirm = (question: Question): Promise<boolean> =>
  new Promise((answer) => asked.set({ ...question, answer }));

export function ConfirmHost(): ReactNode {
  const question = useStore(asked);
  if (!question) return null;
  const answer = (isConfirmed: boolean): void => {
    asked.set(null);
    question.answer(isConfirmed);
  };
  return (
    <Dialog open maxWidth="xs" onClose={() => answer(false)}>
      <DialogTitle sx={{ overflowWrap: 'anywhere' }}>{question.title}</DialogTitle>
      <DialogContent sx={{ color: 'text.secondary' }}>{question.body}</DialogContent>
      <DialogActions>
        <Button onClick={() => answer(false)}>Cancel</Button>
        <Button variant="contained" color={question.isDangerous ? 'error' : 'primary'} onClick={() => answer(true)}>
          {question.action}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
