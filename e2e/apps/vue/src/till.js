export class Till {
  #cash = 0;
  get cash() {
    return this.#cash;
  }
  set cash(cash) {
    this.#cash = cash;
  }
}
