openapi: 3.1.0
info:
  title: Neural Link
  version: 0.1.0
  description: Reads and changes the running app through the bridge.
servers:
  - url: http://127.0.0.1:8082/api/neural-link
security:
  - token: []
paths:
  /healthcheck:
    post:
      operationId: healthcheck
      summary: Whether Sightline works, and which apps and agents are connected.
      x-effect: read
      x-sets: [autonomous, code]
      requestBody:
        content:
          application/json:
            schema: { type: object, additionalProperties: false }
      responses:
        '200':
          description: The state of the bridge.
          content:
            application/json:
              schema:
                type: object
                required: [status, timestamp, bridge, sessions, windows, agents, version, uptime]
                properties:
                  status: { enum: [healthy, degraded, unhealthy] }
                  timestamp: { type: string }
                  bridge:
                    type: object
                    required: [connected, agentId, port]
                    properties:
                      connected: { type: boolean }
                      agentId: { type: string }
                      port: { type: integer }
                  sessions:
                    type: array
                    items:
                      type: object
                      required: [id, connectedAt, activeApps]
                      properties:
                        id: { type: string }
                        connectedAt: { type: number }
                        activeApps: { type: array, items: { type: string } }
                  windows: { type: array, items: { type: object } }
                  agents: { type: array, items: { type: string } }
                  version: { type: string }
                  uptime: { type: number }
  /manage_connection:
    post:
      operationId: manage_connection
      summary: Start or stop the bridge that apps connect to.
      x-effect: { argument: action, values: { start: write, stop: destroy } }
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [action]
              properties:
                action: { type: string, enum: [start, stop] }
      responses:
        '200':
          description: What was done.
          content:
            application/json:
              schema:
                type: object
                required: [message]
                properties:
                  message: { type: string }
  /get_instance_properties:
    post:
      operationId: get_instance_properties
      summary: Read properties of a component or other instance. Paths may be dotted.
      x-effect: read
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [id, properties]
              properties:
                id: { type: string }
                properties: { type: array, items: { type: string } }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The values; those that are undefined are left out.
          content:
            application/json:
              schema:
                type: object
                required: [properties]
                properties:
                  properties: { type: object }
  /call_method:
    post:
      operationId: call_method
      summary: Call a method of an instance.
      x-effect: code
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [id, method]
              properties:
                id: { type: string }
                method: { type: string, description: May be dotted }
                args: { type: array, items: {}, default: [] }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: What it returned.
          content:
            application/json:
              schema:
                type: object
                properties:
                  result: {}
components:
  securitySchemes:
    token: { type: http, scheme: bearer }
  schemas:
    SessionId: { type: string }
