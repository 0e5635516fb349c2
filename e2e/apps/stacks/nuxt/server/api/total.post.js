export default defineEventHandler(async (event) => total((await readBody(event)).items));
