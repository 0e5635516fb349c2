openapi: 3.1.0
info:
  title: Memory core
  version: 0.1.0
  description: What agents have learned in a repository, kept across sessions and worktrees.
  x-tags: [memory, recall, summaries, graph, backup]
  x-instructions: >
    Start with query_raw_memories. Save what you learned with add_memory, naming files and issues.
servers:
  - url: http://127.0.0.1:8082/api/memory-core
security:
  - token: []
paths:
  /healthcheck:
    post:
      operationId: healthcheck
      summary: State of the memory store and its models.
      x-effect: read
      x-sets: [autonomous, code]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties: {}
      responses:
        '200':
          description: The state.
          content:
            application/json:
              schema:
                type: object
                required: [status, timestamp, session, database, pendingEmbeddings, embeddings, features]
                properties:
                  status: { enum: [healthy, degraded, unhealthy] }
                  timestamp: { type: string }
                  session:
                    type: object
                    required: [currentId]
                    properties:
                      currentId: { type: string }
                  repository: { type: string }
                  database:
                    type: object
                    required: [running, location]
                    properties:
                      running: { type: boolean }
                      location: { type: string }
                      memories: { type: integer }
                      summaries: { type: integer }
                  pendingEmbeddings: { type: integer }
                  embeddings:
                    type: object
                    required: [state]
                    properties:
                      state: { enum: ['off', idle, downloading, loading, ready, failed] }
                      model: { type: string }
                      width: { type: integer }
                      progress: { type: integer, description: Percent downloaded }
                      error: { type: string }
                  features:
                    type: object
                    required: [summarization]
                    properties:
                      summarization: { type: boolean, description: Whether a chat model is set }
                  problems: { type: array, items: { type: string } }
  /add_memory:
    post:
      operationId: add_memory
      summary: Save one turn of work for later agents in this repository.
      description: >
        The text is on disk and can be found by keywords when the call returns; embedding follows. Any of
        the three texts may be empty, and together they may have 500,000 characters. Without a sessionId,
        the memory joins the agent's current conversation. Secrets are masked first.
      x-effect: write
      x-sets: [autonomous]
      x-private: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [prompt, thought, response]
              properties:
                prompt: { type: string, description: What was asked }
                thought: { type: string }
                response: { type: string, description: What was done or learned }
                sessionId: { type: string, minLength: 1 }
                agent: { type: string }
                model: { type: string }
                amountToolCalls: { type: integer, minimum: 0 }
                toolsUsed: { type: array, items: { type: string } }
      responses:
        '200':
          description: The saved memory.
          content:
            application/json:
              schema:
                type: object
                required: [id, sessionId, timestamp, message]
                properties:
                  id: { type: string }
                  sessionId: { type: string }
                  timestamp: { type: string }
                  message: { type: string }
  /query_raw_memories:
    post:
      operationId: query_raw_memories
      summary: Search this repository's memories by keywords and meaning.
      description: >
        A memory also ranks by the turns around it, so an answer is found by the words of its question.
      x-effect: read
      x-sets: [autonomous]
      x-private: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [query]
              properties:
                query: { type: string, minLength: 1 }
                nResults: { type: integer, minimum: 1, maximum: 1000, default: 10 }
                sessionId: { type: string, minLength: 1 }
      responses:
        '200':
          description: Memories, best first.
          content:
            application/json:
              schema:
                type: object
                required: [query, count, results, mode]
                properties:
                  query: { type: string }
                  count: { type: integer }
                  results:
                    type: array
                    items:
                      allOf:
                        [{ $ref: '#/components/schemas/Memory' }, { $ref: '#/components/schemas/Relevance' }]
                  mode: { enum: [hybrid, keyword] }
                  note: { type: string }
  /get_session_memories:
    post:
      operationId: get_session_memories
      summary: One conversation's memories, in order.
      x-effect: read
      x-private: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [sessionId]
              properties:
                sessionId: { type: string, minLength: 1 }
                limit: { type: integer, minimum: 1, maximum: 10000, default: 100 }
                offset: { type: integer, minimum: 0, default: 0 }
      responses:
        '200':
          description: A page of memories.
          content:
            application/json:
              schema:
                type: object
                required: [sessionId, count, total, memories]
                properties:
                  sessionId: { type: string }
                  count: { type: integer }
                  total: { type: integer }
                  memories: { type: array, items: { $ref: '#/components/schemas/Memory' } }
                  nextOffset: { type: integer }
  /list_conversations:
    post:
      operationId: list_conversations
      summary: This repository's conversations, latest first.
      x-effect: read
      x-private: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                limit: { type: integer, minimum: 1, maximum: 10000, default: 50 }
                offset: { type: integer, minimum: 0, default: 0 }
      responses:
        '200':
          description: A page of conversations.
          content:
            application/json:
              schema:
                type: object
                required: [count, total, conversations]
                properties:
                  count: { type: integer }
                  total: { type: integer }
                  conversations:
                    type: array
                    items:
                      type: object
                      required: [sessionId, title, memoryCount, startedAt, endedAt, summarized]
                      properties:
                        sessionId: { type: string }
                        title: { type: string }
                        memoryCount: { type: integer }
                        startedAt: { type: string }
                        endedAt: { type: string }
                        summarized: { type: boolean }
                  nextOffset: { type: integer }
  /delete_memory:
    post:
      operationId: delete_memory
      summary: Erase a memory or a summary by id, or a whole conversation, from disk.
      description: >
        Give one of the two arguments. The conversation's summary goes with a memory, since it may quote it.
        Backup files are left alone.
      x-effect: destroy
      x-private: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                id: { type: string, minLength: 1 }
                sessionId: { type: string, minLength: 1 }
      responses:
        '200':
          description: What was erased.
          content:
            application/json:
              schema:
                type: object
                required: [deleted, deletedSummaries, message]
                properties:
                  deleted: { type: integer }
                  deletedSummaries: { type: integer }
                  message: { type: string }
  /scan_memories:
    post:
      operationId: scan_memories
      summary: Page through all memories or summaries as they are stored, for a repair.
      description: >
        Records come in the order of their ids, so updates between pages neither skip nor repeat one.
      x-effect: read
      x-private: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                kind: { type: string, enum: [memories, summaries], default: memories }
                cursor: { type: string }
                limit: { type: integer, minimum: 1, maximum: 10000, default: 500 }
                sessionId: { type: string, minLength: 1 }
      responses:
        '200':
          description: A page of records.
          content:
            application/json:
              schema:
                type: object
                required: [count, total, records]
                properties:
                  count: { type: integer }
                  total: { type: integer }
                  records:
                    type: array
                    items:
                      type: object
                      required: [id, metadata]
                      properties:
                        id: { type: string }
                        metadata: { $ref: '#/components/schemas/Metadata' }
                        document: { type: string, description: The text of a summary }
                  nextCursor: { type: string }
  /update_memories:
    post:
      operationId: update_memories
      summary: Change many memories or summaries in one write, all or nothing.
      description: >
        Keys that an update leaves out keep their values. A timestamp is epoch milliseconds or ISO 8601.
        Changing a memory's text erases the summary of its conversation. A misspelt field is an error.
      x-effect: write
      x-escalates: { destroy: it overwrites or removes what a record says }
      x-private: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [updates]
              properties:
                kind: { type: string, enum: [memories, summaries], default: memories }
                updates:
                  type: array
                  minItems: 1
                  maxItems: 10000
                  items:
                    type: object
                    additionalProperties: false
                    required: [id]
                    properties:
                      id: { type: string, minLength: 1 }
                      metadata:
                        {
                          type: object,
                          additionalProperties: true,
                          description: Keys to set; null removes one,
                        }
                      document: { type: string, description: The text of a summary }
      responses:
        '200':
          description: How many records changed.
          content:
            application/json:
              schema:
                type: object
                required: [updated, unchanged]
                properties:
                  updated: { type: integer }
                  unchanged: { type: integer }
                  deletedSummaries: { type: integer }
                  note: { type: string }
  /summarize_sessions:
    post:
      operationId: summarize_sessions
      summary: Summarize conversations, or save your own summary of one.
      description: >
        Without `summary`, the configured chat model writes it. With no model, the summary is sentences
        taken from the conversation and is labelled extractive; that kind never replaces a written one. With
        `summary` and no sessionId, it is for the agent's current conversation.
      x-effect: write
      x-escalates: { destroy: it replaces what was written about another agent's conversation }
      x-private: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                sessionId:
                  {
                    type: string,
                    minLength: 1,
                    description: By default those with a missing or outdated summary,
                  }
                includeAll: { type: boolean, default: false, description: Also those older than 30 days }
                summary: { type: string, minLength: 1, maxLength: 100000, description: Your own text }
                title: { type: string, minLength: 1, maxLength: 200 }
                category: { $ref: '#/components/schemas/Category' }
                technologies: { type: array, items: { type: string } }
      responses:
        '200':
          description: The summaries made.
          content:
            application/json:
              schema:
                type: object
                required: [processed, sessions]
                properties:
                  processed: { type: integer }
                  sessions:
                    type: array
                    items:
                      type: object
                      required: [sessionId, summaryId, title, memoryCount, source]
                      properties:
                        sessionId: { type: string }
                        summaryId: { type: string }
                        title: { type: string }
                        memoryCount: { type: integer }
                        source: { $ref: '#/components/schemas/SummarySource' }
                  note: { type: string }
  /get_all_summaries:
    post:
      operationId: get_all_summaries
      summary: Summaries of conversations, latest first.
      x-effect: read
      x-private: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                limit: { type: integer, minimum: 1, maximum: 10000, default: 50 }
                offset: { type: integer, minimum: 0, default: 0 }
                category: { $ref: '#/components/schemas/Category' }
                sessionId: { type: string, minLength: 1 }
      responses:
        '200':
          description: A page of summaries.
          content:
            application/json:
              schema:
                type: object
                required: [count, total, summaries]
                properties:
                  count: { type: integer }
                  total: { type: integer }
                  summaries: { type: array, items: { $ref: '#/components/schemas/Summary' } }
                  nextOffset: { type: integer }
  /query_summaries:
    post:
      operationId: query_summaries
      summary: Search summaries by keywords and meaning.
      x-effect: read
      x-private: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [query]
              properties:
                query: { type: string, minLength: 1 }
                nResults: { type: integer, minimum: 1, maximum: 1000, default: 10 }
                category: { $ref: '#/components/schemas/Category' }
      responses:
        '200':
          description: Summaries, best first.
          content:
            application/json:
              schema:
                type: object
                required: [query, count, results, mode]
                properties:
                  query: { type: string }
                  count: { type: integer }
                  results:
                    type: array
                    items:
                      allOf:
                        [{ $ref: '#/components/schemas/Summary' }, { $ref: '#/components/schemas/Relevance' }]
                  mode: { enum: [hybrid, keyword] }
                  note: { type: string }
  /delete_all_summaries:
    post:
      operationId: delete_all_summaries
      summary: Erase this repository's summaries. Memories stay.
      x-effect: destroy
      x-private: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties: {}
      responses:
        '200':
          description: What was erased.
          content:
            application/json:
              schema:
                type: object
                required: [deleted, message]
                properties:
                  deleted: { type: integer }
                  message: { type: string }
  /manage_database_backup:
    post:
      operationId: manage_database_backup
      summary: Export or import this repository's memories and summaries as JSON Lines.
      description: >
        The format is Neo.mjs's. An export goes to `backups` in Sightline's home unless `file` names a
        folder. An import reads the whole file first, and changes nothing if a line is bad. It upserts by
        id, and always embeds the texts with the local model.
      x-effect: write
      x-escalates:
        external: the file lies outside the project and Sightline's backups
        destroy: an import has the mode replace, or overwrites what a record says
      x-private: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [action]
              properties:
                action: { type: string, enum: [import, export] }
                include:
                  type: array
                  minItems: 1
                  items: { type: string, enum: [memories, summaries] }
                  default: [memories, summaries]
                file:
                  { type: string, minLength: 1, description: The file to import; or the folder to export to }
                mode: { type: string, enum: [merge, replace], default: merge }
                reEmbed:
                  { type: boolean, default: false, description: Also embed what was there before again }
      responses:
        '200':
          description: What was written.
          content:
            application/json:
              schema:
                type: object
                required: [message]
                properties:
                  message: { type: string }
                  files: { type: array, items: { type: string } }
                  exported:
                    type: object
                    required: []
                    properties:
                      memories: { type: integer }
                      summaries: { type: integer }
                  imported: { type: integer }
                  total: { type: integer }
                  mode: { enum: [merge, replace] }
  /manage_database:
    post:
      operationId: manage_database
      summary: Start the database, or stop it to release its files.
      x-effect: { argument: action, values: { start: write, stop: destroy } }
      x-unlisted-in: [all]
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
          description: The new state.
          content:
            application/json:
              schema:
                type: object
                required: [status, message]
                properties:
                  status: { enum: [running, stopped] }
                  message: { type: string }
  /get_node:
    post:
      operationId: get_node
      summary: One node of the graph of memories, summaries, sessions, files and issues.
      x-effect: read
      x-private: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [id]
              properties:
                id: { type: string, minLength: 1, description: 'A node id, a file path or #123' }
      responses:
        '200':
          description: The node.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Node'
  /get_neighbors:
    post:
      operationId: get_neighbors
      summary: The nodes linked to one, strongest and latest first.
      x-effect: read
      x-private: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [id]
              properties:
                id: { type: string, minLength: 1, description: 'A node id, a file path or #123' }
                limit: { type: integer, minimum: 1, maximum: 10000, default: 50 }
                offset: { type: integer, minimum: 0, default: 0 }
      responses:
        '200':
          description: A page of neighbours.
          content:
            application/json:
              schema:
                type: object
                required: [total, neighbors]
                properties:
                  total: { type: integer }
                  neighbors:
                    type: array
                    items:
                      allOf: [{ $ref: '#/components/schemas/Node' }, { $ref: '#/components/schemas/Edge' }]
                  nextOffset: { type: integer }
  /search_nodes:
    post:
      operationId: search_nodes
      summary: Find graph nodes by name or keywords.
      x-effect: read
      x-private: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [query]
              properties:
                query: { type: string, minLength: 1 }
                limit: { type: integer, minimum: 1, maximum: 1000, default: 20 }
      responses:
        '200':
          description: Files, issues and sessions first, then summaries and memories.
          content:
            application/json:
              schema:
                type: object
                required: [nodes]
                properties:
                  nodes: { type: array, items: { $ref: '#/components/schemas/Node' } }
                  note: { type: string }
  /query_hybrid_graph:
    post:
      operationId: query_hybrid_graph
      summary: The graph around a node.
      x-effect: read
      x-private: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [nodeId]
              properties:
                nodeId: { type: string, minLength: 1, description: 'A node id, a file path or #123' }
                maxDepth: { type: integer, minimum: 0, maximum: 10, default: 2 }
                limit: { type: integer, minimum: 1, maximum: 10000, default: 100 }
      responses:
        '200':
          description: Nodes, nearest first, and the edges between them.
          content:
            application/json:
              schema:
                type: object
                required: [root, nodes, edges]
                properties:
                  root: { $ref: '#/components/schemas/Node' }
                  nodes: { type: array, items: { $ref: '#/components/schemas/Node' } }
                  edges: { type: array, items: { $ref: '#/components/schemas/Edge' } }
                  note: { type: string }
  /get_context_frontier:
    post:
      operationId: get_context_frontier
      summary: What work in this repository is focused on.
      x-effect: read
      x-private: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties: {}
      responses:
        '200':
          description: The focus, strongest first.
          content:
            application/json:
              schema:
                type: object
                required: [frontier, strategicNeighbors]
                properties:
                  frontier: { $ref: '#/components/schemas/Node' }
                  strategicNeighbors:
                    type: array
                    items:
                      allOf: [{ $ref: '#/components/schemas/Node' }, { $ref: '#/components/schemas/Edge' }]
  /mutate_frontier:
    post:
      operationId: mutate_frontier
      summary: Move the focus to a node or a topic. Earlier ones fade by half.
      x-effect: write
      x-private: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [targetNodeId]
              properties:
                targetNodeId: { type: string, minLength: 1, maxLength: 500 }
                weight: { type: number, minimum: 0, default: 1, description: 0 takes it out of focus }
                relationship: { type: string, minLength: 1, maxLength: 100, default: STRATEGIC_PIVOT }
      responses:
        '200':
          description: The new focus.
          content:
            application/json:
              schema:
                type: object
                required: [success, targetNodeId, newWeight]
                properties:
                  success: { type: boolean }
                  targetNodeId: { type: string }
                  newWeight: { type: number }
                  note: { type: string }
  /pre_brief_session:
    post:
      operationId: pre_brief_session
      summary: What is remembered about a file, issue or other node, before working on it.
      x-effect: read
      x-private: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [targetId]
              properties:
                targetId: { type: string, minLength: 1, description: 'A node id, a file path or #123' }
                limit: { type: number, minimum: 1, maximum: 100, default: 5 }
      responses:
        '200':
          description: Summaries first, then the latest memories.
          content:
            application/json:
              schema:
                type: object
                required: [target, context]
                properties:
                  target: { $ref: '#/components/schemas/Node' }
                  total: { type: integer, description: Of all linked nodes }
                  context:
                    type: array
                    items:
                      allOf:
                        - { $ref: '#/components/schemas/Node' }
                        - { $ref: '#/components/schemas/Edge' }
                        - type: object
                          properties:
                            episodicContext: { type: string, description: The text of a memory or a summary }
components:
  securitySchemes:
    token: { type: http, scheme: bearer }
  schemas:
    Category: { type: string, enum: [bugfix, feature, refactoring, documentation, new-app, analysis, other] }
    SummarySource: { enum: [model, agent, extractive, imported] }
    Metadata:
      type: object
      description: As in a backup file. Other keys are kept as they are.
      additionalProperties: true
      required: [sessionId, timestamp]
      properties:
        sessionId: { type: string }
        timestamp: { type: number, description: Epoch milliseconds }
    Memory:
      type: object
      required: [id, sessionId, timestamp, prompt, thought, response, type]
      properties:
        id: { type: string }
        sessionId: { type: string }
        timestamp: { type: string }
        prompt: { type: string }
        thought: { type: string }
        response: { type: string }
        type: { type: string }
        agent: { type: string }
        model: { type: string }
        amountToolCalls: { type: number }
        toolsUsed: { type: array, items: { type: string } }
    Summary:
      description: Only an imported summary has scores.
      type: object
      required: [id, sessionId, timestamp, title, summary, category, memoryCount, technologies, source]
      properties:
        id: { type: string }
        sessionId: { type: string }
        timestamp: { type: string }
        title: { type: string }
        summary: { type: string }
        category: { type: string }
        memoryCount: { type: integer }
        technologies: { type: array, items: { type: string } }
        source: { $ref: '#/components/schemas/SummarySource' }
        quality: { type: number }
        productivity: { type: number }
        impact: { type: number }
        complexity: { type: number }
    Relevance:
      type: object
      required: [distance, relevanceScore]
      properties:
        distance: { type: number, description: Compares the results of one search }
        relevanceScore: { type: number, description: 1 / (1 + distance) }
    Node:
      type: object
      required: [id, type, name]
      properties:
        id: { type: string }
        type: { enum: [MEMORY, SUMMARY, SESSION, FILE, ISSUE, CONTEXT_NODE, SYSTEM_ANCHOR] }
        name: { type: string }
        description: { type: string }
    Edge:
      type: object
      required: [source, target, relationship, weight]
      properties:
        source: { type: string }
        target: { type: string }
        relationship: { type: string }
        weight: { type: number }
