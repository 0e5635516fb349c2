import { json } from '@sveltejs/kit';
import { total } from '$lib/pricing.js';

export const POST = async ({ request }) => json(total((await request.json()).items));
