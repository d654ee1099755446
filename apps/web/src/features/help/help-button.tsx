import { Stack } from '@mui/material';
import { CircleHelp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconAction } from '../../ui/icon-action.tsx';
import { KeyValues } from '../../ui/key-values.tsx';
import { Section } from '../../ui/layout.tsx';
import { Modal } from '../../ui/modal.tsx';
import { ExternalLink } from '../../ui/text.tsx';
import { SCAN_TIMING } from '../../widgets/scan-timing.ts';

const TOPICS = {
  Assets: {
    'Root asset':
      'Something that you have proved to be yours. Every other asset is found from one, and its discovery path shows how.',
    Candidate:
      'A domain or range that seems to share an owner with you. It is not scanned unless you approve and verify it.',
    'False positive':
      'An asset that is not yours. It is left out of scans, lists, statistics and reports, with all that was found only through it.',
    Active: 'Seen in the last 7 days.',
    'First scan': SCAN_TIMING,
    'Scan mode':
      'Active scans ports and runs every check. Passive reads only DNS and public data. Inherit follows the parent.',
  },
  Issues: {
    Severity: 'The score from 0 to 10: Low below 4, Medium below 7, High below 9, and Critical from there.',
    KEV: "Listed in CISA's catalogue of vulnerabilities that attackers are known to exploit. Fix these first.",
    EPSS: 'The estimated chance that a CVE is exploited somewhere within the next 30 days.',
    Possible: "The version is affected, but it is a distribution's build, which may carry the fix without saying so.",
    Fixed: 'A later check found it gone. A check that could not run closes nothing.',
  },
  Keyboard: {
    'Ctrl K': 'Go to any asset, CVE, technology, customer or page',
    '/': 'Search the list. Down goes on to its rows',
    'J, K, Down, Up': 'Move between rows. J and K also work while one is open',
    'Enter, Escape': 'Open a row, and close it',
    'X, Space': 'Select a row, or with Shift all the rows up to it',
    'Ctrl A': 'Select the page, and then all that match',
    'M, A, T': 'Mark, assign or ticket the selected issues, or the open one',
    'N, S': 'Add a customer or a report, and send the open report',
    '?': 'Show this help',
  },
};

export default function HelpButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconAction label="Help" aria-keyshortcuts="?" icon={CircleHelp} onClick={() => setOpen(true)} />
      {isOpen && (
        <Modal
          title="Help"
          width="md"
          onClose={() => setOpen(false)}
          actions={<ExternalLink href={`${location.origin}/api/docs`}>API reference</ExternalLink>}
        >
          <Stack spacing={2.5}>
            {Object.entries(TOPICS).map(([title, items]) => (
              <Section key={title} title={title}>
                <KeyValues labelWidth={120} items={items} />
              </Section>
            ))}
          </Stack>
        </Modal>
      )}
    </>
  );
}
