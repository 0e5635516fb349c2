import { randomUUID } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Attachment, found, HttpError } from './http.js';
import { TODAY } from './seed.js';

const ACCOUNT = { email: 'manager@example.com', password: 'open-sesame' };
const SESSION = {
  user: { email: ACCOUNT.email, role: 'Manager' },
  today: TODAY,
  timeZone: 'Europe/Amsterdam',
};
const MAX_SESSIONS = 200;

/** Serves `/api` in dev and in preview. Each sign-in gets its own copy of the seeded data. */
export function api({ cookie, seed, routes }, { latencyMs = 0 } = {}) {
  const sessions = new Map();

  function signIn({ email, password }, response) {
    if (email !== ACCOUNT.email || password !== ACCOUNT.password) {
      throw new HttpError(401, 'The email or the password is wrong.');
    }
    const token = randomUUID();
    sessions.set(token, seed());
    if (sessions.size > MAX_SESSIONS) sessions.delete(sessions.keys().next().value);
    response.setHeader('Set-Cookie', `${cookie}=${token}; Path=/; HttpOnly; SameSite=Lax`);
    return SESSION;
  }

  function signOut(token, response) {
    sessions.delete(token);
    response.setHeader('Set-Cookie', `${cookie}=; Path=/; Max-Age=0`);
    return { user: null };
  }

  async function answer(request, response) {
    const { pathname, searchParams: query } = new URL(request.url, 'http://localhost');
    const [, resource, id] = pathname.split('/');
    const route = `${request.method} /${resource}${id ? '/:id' : ''}`;
    const token = request.headers.cookie?.match(`(?:^|; )${cookie}=([^;]*)`)?.[1];
    const data = sessions.get(token);
    const body = await readBody(request);

    if (route === 'POST /session') return signIn(body, response);
    if (route === 'DELETE /session') return signOut(token, response);
    if (route === 'GET /session') return data ? SESSION : { user: null };
    if (!data) throw new HttpError(401, 'Your session has ended. Sign in again.');
    return found(routes[route], route)({ data, id, query, body });
  }

  async function handle(request, response) {
    if (latencyMs) await sleep(latencyMs);
    const result = await answer(request, response).catch((error) => {
      response.statusCode = error.status ?? 500;
      return { message: error.message, field: error.field };
    });
    response.setHeader('Cache-Control', 'no-store');
    if (result instanceof Attachment) return result.send(response);
    response.setHeader('Content-Type', 'application/json');
    response.end(JSON.stringify(result));
  }

  const mount = (server) => void server.middlewares.use('/api', handle);
  return { name: 'seeded-api', configureServer: mount, configurePreviewServer: mount };
}

async function readBody(request) {
  const bytes = await buffer(request);
  if (bytes.length === 0) return {};
  const type = request.headers['content-type'] ?? '';
  const body = new Response(bytes, { headers: { 'Content-Type': type } });
  return type.startsWith('multipart/') ? body.formData() : body.json();
}
