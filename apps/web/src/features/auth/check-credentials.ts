import { credentials } from '@foreshore/shared/schemas/accounts';
import { zodResolver } from '@hookform/resolvers/zod';

export const checkCredentials = zodResolver(credentials);
