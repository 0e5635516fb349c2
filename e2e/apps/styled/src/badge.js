const sheet = new CSSStyleSheet();
sheet.replaceSync(`
  b {
    color: rgb(12, 0, 0);
  }
`);

const computed = new CSSStyleSheet();
computed.insertRule(['i {', 'color:', 'rgb(13, 0, 0)', '}'].join(' '));

customElements.define(
  'styled-badge',
  class extends HTMLElement {
    connectedCallback() {
      const root = this.attachShadow({ mode: 'open' });
      root.adoptedStyleSheets = [sheet, computed];
      root.innerHTML = '<b class="constructed">New</b> <i class="computed">today</i>';
    }
  },
);
