import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { Permission } from '../api/session.ts';
import type { Asset, Session } from '../api/types.ts';

/** `() => import('./page.tsx')`. A feature's index loads with the login page, so it imports no component directly. */
export type Loader<Props = object> = () => Promise<{ default: ComponentType<Props> }>;

export interface Route {
  path: string;
  /** The browser's title, before " | Foreshore". */
  title: string;
  load: Loader;
  can?: Permission;
  /** The kind of drawer page that the path's `:id?` opens. */
  drawer?: string;
  /**
   * `shell`, the default, has the sidebar. `plain` needs a login but has no sidebar. `guest` is for people who are not
   * logged in, and sends the others on. `public` is for both.
   */
  layout?: 'shell' | 'plain' | 'guest' | 'public';
  /** Sends demo accounts to the dashboard. */
  isHiddenInDemo?: boolean;
}

/** Something that a feature adds to a screen of another. Lower orders come first. */
export interface Contribution {
  order: number;
  can?: Permission;
  isShown?: (session: Session) => boolean;
}

export interface NavEntry extends Contribution {
  label: string;
  icon: LucideIcon;
  path: string;
  isAtBottom?: boolean;
}

export interface Part<Props = object> extends Contribution {
  /** Unique in its slot. A tab shows it. */
  label: string;
  load: Loader<Props>;
}

/** The asset comes with its metadata. */
export interface AssetPart extends Part<{ asset: Asset }> {
  isFor?: (asset: Asset) => boolean;
}

export interface DashboardView {
  /** The length of the chosen period, and its start in epoch seconds. Both are undefined for all time. */
  days?: number;
  since?: number;
  /** The filter for issues. */
  scope: { isKev?: true };
}

export interface Slots {
  nav: NavEntry;
  assetTabs: AssetPart;
  /** Sections of an asset's Overview tab. */
  assetSections: AssetPart;
  /** Buttons in the header of an asset's drawer page. */
  assetActions: AssetPart;
  /** `span` is in twelfths of the dashboard's width. */
  dashboardCards: Part<DashboardView> & { span: number };
  /** Shown at `/account/{path}`. */
  accountTabs: Part & { path: string };
  /** Cards of the account's General tab. */
  accountSections: Part;
  /** Cards of the Integrations page. */
  integrationCards: Part;
  /** Buttons in the header of an issue's drawer page. */
  issueActions: Part<{ issueId: string }>;
  /** Notices above every page. Each renders nothing when it has nothing to say. */
  banners: Part;
  headerItems: Part;
}

export type Feature = { [Slot in keyof Slots]?: Slots[Slot][] } & {
  routes?: Route[];
  /** New paths by old path. The query string is kept. */
  redirects?: Record<string, string>;
  drawerPages?: Record<string, Loader<{ id: string }>>;
};
