import { Box, Button } from '@mui/material';
import { CircleAlert, Compass } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { EmptyState } from '../ui/states.tsx';

export function ErrorPage(): ReactNode {
  return (
    <Box sx={{ height: '80vh' }}>
      <EmptyState
        icon={CircleAlert}
        tone="bad"
        title="Something went wrong."
        action={
          <Button variant="contained" onClick={() => location.reload()}>
            Reload Page
          </Button>
        }
      />
    </Box>
  );
}

export function NotFound(): ReactNode {
  return (
    <EmptyState
      icon={Compass}
      title="Page not found"
      action={
        <Button component={Link} to="/">
          Go to the dashboard
        </Button>
      }
    >
      Nothing lives at this address.
    </EmptyState>
  );
}
