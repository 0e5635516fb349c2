import logo from '../../resources/icons/app.svg';
import { PANELS, panelKey } from '../panels/index.ts';
import { keyLabel } from './keys.ts';
import { showPanel, useNavigation } from './navigation.ts';

function shortcutOf(id: string): string | undefined {
  const key = panelKey(id);
  return key && keyLabel(key);
}

export function Sidebar() {
  const current = useNavigation(({ panel }) => panel);
  return (
    <nav className="sidebar" aria-label="Panels">
      <h1 className="row">
        <img src={logo} alt="" width={22} height={22} />
        <span>Sightline</span>
      </h1>
      {[...new Set(PANELS.map(({ group }) => group))].map((name) => (
        <div key={name} className="nav-group" role="group" aria-label={name}>
          <div className="eyebrow">{name}</div>
          {PANELS.filter(({ group }) => group === name).map(({ id, title, icon: Icon }) => (
            <button
              key={id}
              type="button"
              title={title}
              data-shortcut={shortcutOf(id)}
              aria-label={title}
              aria-current={id === current ? 'page' : undefined}
              onClick={() => showPanel(id)}
            >
              <Icon />
              <span>{title}</span>
            </button>
          ))}
        </div>
      ))}
    </nav>
  );
}
