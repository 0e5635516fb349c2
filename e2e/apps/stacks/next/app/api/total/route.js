import { total } from '../../../lib/pricing.js';

export const POST = async (request) => Response.json(total((await request.json()).items));
