import classes from './styles/Card.module.css';

const NAMES =
  'from-public from-link from-main twice from-import from-partial card__title from-mixin from-loop-2';

function Action({ onPress }) {
  return <button onClick={onPress}>Save</button>;
}

export function Samples() {
  function save() {
    document.title = 'Saved';
  }
  return (
    <section>
      {NAMES.split(' ').map((name) => (
        <p key={name} className={name}>
          {name}
        </p>
      ))}
      <p id="module" className={classes.label}>
        module
      </p>
      <Action onPress={save} />
    </section>
  );
}
