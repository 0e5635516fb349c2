import { Link, Outlet } from '@tanstack/react-router';
import clsx from 'clsx';
import { CircleUser, Coffee, LogOut, Search } from 'lucide-react';
import { useSession, useSignOut } from '../hooks/useSession.js';
import { PAGES } from '../lib/navigation.js';
import { usePalette } from '../stores/palette.js';
import { usePreferences } from '../stores/preferences.js';
import { CommandPalette } from './CommandPalette.jsx';
import { Button } from './ui/button.jsx';
import {
  DropdownMenu,
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuTrigger,
} from './ui/dropdown-menu.jsx';

function Sidebar() {
  return (
    <aside className="sidebar">
      <div className="brand">
        <Coffee /> Roastery
      </div>
      <nav aria-label="Main">
        {PAGES.map(({ to, label, icon: Icon }) => (
          <Link key={to} to={to} activeOptions={{ exact: to === '/', includeSearch: false }}>
            <Icon /> {label}
          </Link>
        ))}
      </nav>
    </aside>
  );
}

function UserMenu() {
  const { user } = useSession();
  const signOut = useSignOut();
  return (
    <DropdownMenu>
      <DropdownMenuTrigger asChild>
        <Button variant="ghost">
          <CircleUser /> {user.email}
        </Button>
      </DropdownMenuTrigger>
      <DropdownMenuContent align="end">
        <DropdownMenuItem onSelect={() => signOut.mutate()}>
          <LogOut /> Sign out
        </DropdownMenuItem>
      </DropdownMenuContent>
    </DropdownMenu>
  );
}

export function AppShell() {
  const compact = usePreferences((state) => state.compact);
  const togglePalette = usePalette((state) => state.toggle);
  return (
    <div className={clsx('shell', compact && 'compact')}>
      <Sidebar />
      <div className="workspace">
        <header className="topbar">
          <Button variant="outline" className="search-button" onClick={togglePalette}>
            <Search /> Search <kbd>Ctrl K</kbd>
          </Button>
          <UserMenu />
        </header>
        <main>
          <Outlet />
        </main>
      </div>
      <CommandPalette />
    </div>
  );
}
