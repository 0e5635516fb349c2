import { html, LitElement } from 'lit';

class TodoList extends LitElement {
  static properties = { todos: { state: true } };

  constructor() {
    super();
    this.todos = ['Boil water'];
  }

  render() {
    return html`<ul>
      ${this.todos.map((todo) => html`<li>${todo}</li>`)}
    </ul>`;
  }
}
customElements.define('todo-list', TodoList);
