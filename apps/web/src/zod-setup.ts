import { plainMessage } from '@foreshore/shared/plain-messages';
import { config } from 'zod/v4/core';

// The content security policy forbids `eval`, and even zod's test for it is reported as a violation.
config({ jitless: true, customError: plainMessage });
