import type { InputOperations, Operations } from '../generated/operations.ts';

export type ServerName = keyof Operations;
export type ToolName<Server extends ServerName> = keyof Operations[Server];

type Json<Body> = Body extends { content: { 'application/json': infer Value } } ? Value : never;
type RequestOf<Operation> = Operation extends { requestBody?: infer Body } ? Json<NonNullable<Body>> : never;
type ResponseOf<Operation> = Operation extends { responses: { 200: infer Body } } ? Json<Body> : never;

/** A tool's arguments as its handler gets them, with defaults filled in. */
export type Args<Server extends ServerName, Tool extends ToolName<Server>> = RequestOf<
  Operations[Server][Tool]
>;

/** A tool's arguments as a caller writes them. */
export type Input<Server extends ServerName, Tool extends keyof InputOperations[Server]> = RequestOf<
  InputOperations[Server][Tool]
>;

export type Result<Server extends ServerName, Tool extends ToolName<Server>> = ResponseOf<
  Operations[Server][Tool]
>;
