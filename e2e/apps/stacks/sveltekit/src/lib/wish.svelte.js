globalThis.appCalls = [];

export class Wish {
  title = $state('');

  constructor(title) {
    this.title = title;
  }

  get loud() {
    globalThis.appCalls.push('getter');
    return this.title.toUpperCase();
  }

  describe() {
    return `a ${this.title}`;
  }
}
