class TallyCounter extends HTMLElement {
  static observedAttributes = ['label'];
  #count = 0;
  #button = this.attachShadow({ mode: 'open' }).appendChild(document.createElement('button'));

  constructor() {
    super();
    this.#button.addEventListener('click', () => this.count++);
  }

  get count() {
    return this.#count;
  }

  set count(count) {
    this.#count = count;
    this.attributeChangedCallback();
  }

  attributeChangedCallback() {
    this.#button.textContent = `${this.getAttribute('label')}: ${this.#count}`;
  }
}
customElements.define('tally-counter', TallyCounter);

const field = (id) => document.getElementById(id);
const show = (text) => (field('status').textContent = text);
addEventListener('popstate', () => show(`At ${location.pathname}${location.hash}`));
field('form').addEventListener('submit', (event) => {
  event.preventDefault();
  show(`Sent ${field('name').value} ${field('agree').checked} ${field('size').value}`);
});
