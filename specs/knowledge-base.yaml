openapi: 3.1.0
info:
  title: Knowledge base
  version: 0.1.0
  description: Searches the code and documents of the agent's project.
  x-tags: [search, code-search, documentation, embeddings]
  x-instructions: >
    To learn how something in the project works, call query_documents, then read the lines that it names.
servers:
  - url: http://127.0.0.1:8082/api/knowledge-base
security:
  - token: []
paths:
  /healthcheck:
    post:
      operationId: healthcheck
      summary: The state of the project's index and of its embeddings.
      x-effect: read
      x-sets: [autonomous, code]
      requestBody:
        content:
          application/json:
            schema: { type: object, additionalProperties: false }
      responses:
        '200':
          description: The state of the store, and of the caller's index if it has been used since the host started.
          content:
            application/json:
              schema:
                type: object
                required: [status, timestamp, pendingEmbeddings]
                properties:
                  status: { enum: [healthy, degraded, unhealthy] }
                  timestamp: { type: string }
                  running: { type: boolean }
                  pendingEmbeddings: { type: integer }
                  embeddings: {}
                  problems: { type: array, items: { type: string } }
                  index: { $ref: '#/components/schemas/Index' }
  /query_documents:
    post:
      operationId: query_documents
      summary: Search the project's code and docs by meaning or name. Gives files and lines.
      description: >
        Fuses keyword and vector search. The first query in a project indexes it, and later ones take in
        what has changed. The query is plain text; no character in it has a special meaning.
      x-effect: read
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/Query' }
      responses:
        '200':
          description: Passages, best first.
          content:
            application/json:
              schema:
                type: object
                required: [results, mode]
                properties:
                  topResult: { type: string, description: The source of the first result }
                  results:
                    type: array
                    items:
                      type: object
                      required: [source, startLine, endLine, score, type, excerpt, excerptLine, id]
                      properties:
                        source: { type: string, description: Relative to the project }
                        startLine: { type: integer }
                        endLine: { type: integer }
                        score: { type: string, description: 'A number, higher is better' }
                        type: { type: string }
                        name: { type: string, description: The definition or heading }
                        excerpt: { type: string }
                        excerptLine: { type: integer, description: Where the excerpt begins }
                        id: { type: string, description: For get_document_by_id }
                  mode: { $ref: '#/components/schemas/Mode' }
                  note: { type: string, description: Why vectors took no part or only some }
                  behind: { type: string, description: Present when the index lags the files }
                  message: { type: string }
                  more: { type: string }
  /ask_knowledge_base:
    post:
      operationId: ask_knowledge_base
      summary: Answer a question about the project with citations, or quote the best passages.
      description: >
        Sends the best passages to the configured chat model. With none, or if it fails, `answer` holds the
        passages themselves and `kind` is `excerpts`.
      x-effect: read
      x-unlisted-in: [autonomous]
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/Question' }
      responses:
        '200':
          description: An answer in which [1] cites the first reference.
          content:
            application/json:
              schema:
                type: object
                required: [kind, answer, references, mode]
                properties:
                  kind: { enum: [answer, excerpts] }
                  answer: { type: string }
                  model: { type: string }
                  references:
                    type: array
                    items:
                      type: object
                      required: [name, source, startLine, endLine, score]
                      properties:
                        name: { type: string }
                        source: { type: string }
                        startLine: { type: integer }
                        endLine: { type: integer }
                        score: { type: string }
                  warning: { type: string, description: 'The model failed, or its citations are unsound' }
                  mode: { $ref: '#/components/schemas/Mode' }
                  note: { type: string }
                  behind: { type: string }
  /list_documents:
    post:
      operationId: list_documents
      summary: Page through the indexed passages, by file and line.
      x-effect: read
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/Page' }
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [count, total, documents]
                properties:
                  count: { type: integer }
                  total: { type: integer }
                  documents: { type: array, items: { $ref: '#/components/schemas/Document' } }
                  nextOffset: { type: integer }
                  behind: { type: string }
  /get_document_by_id:
    post:
      operationId: get_document_by_id
      summary: The whole text of one passage.
      x-effect: read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [id]
              properties:
                id: { type: string }
      responses:
        '200':
          description: The passage.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Document' }
  /get_class_hierarchy:
    post:
      operationId: get_class_hierarchy
      summary: A class and all that extend it, each with its parent.
      description: >
        The root may also be a class from a library, such as `Error`. A name that several classes share is
        followed by its file in brackets.
      x-effect: read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [root]
              properties:
                root: { type: string, minLength: 1, description: A class name }
      responses:
        '200':
          description: From each class to its parent, or to null.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: { type: [string, 'null'] }
  /manage_knowledge_base:
    post:
      operationId: manage_knowledge_base
      summary: Index the project. sync takes in changes, create reads every file again, embed also waits for vectors.
      description: >
        `sync` and `create` report progress and return when the project is searchable; embedding goes on
        behind them. `delete` removes this project's index and no other.
      x-effect: { argument: action, values: { sync: write, create: write, embed: write, delete: destroy } }
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [action]
              properties:
                action: { type: string, enum: [sync, create, embed, delete] }
      responses:
        '200':
          description: What changed, and the index as it now stands.
          content:
            application/json:
              schema:
                type: object
                required: [message]
                properties:
                  message: { type: string }
                  files: { type: integer }
                  chunks: { type: integer }
                  added: { type: integer }
                  changed: { type: integer }
                  removed: { type: integer }
                  unchanged: { type: integer }
                  skipped: { $ref: '#/components/schemas/Skipped' }
                  skippedFiles:
                    description: The first few of each cause.
                    type: object
                    additionalProperties: { type: array, items: { type: string } }
                  pendingEmbeddings: { type: integer }
  /manage_database:
    post:
      operationId: manage_database
      summary: Open or close the store. It opens by itself on first use.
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
          description: The state of the store.
          content:
            application/json:
              schema:
                type: object
                required: [status, message]
                properties:
                  status: { type: string }
                  message: { type: string }
components:
  securitySchemes:
    token: { type: http, scheme: bearer }
  schemas:
    Query:
      type: object
      additionalProperties: false
      required: [query]
      properties:
        query: { type: string }
        type: &type
          type: string
          enum: [all, src, guide, test, example, ticket, release, blog]
          default: all
        limit: { type: integer, minimum: 1, maximum: 200, default: 25 }
    Question:
      type: object
      additionalProperties: false
      required: [query]
      properties:
        query: { type: string }
        type: *type
        limit: { type: integer, minimum: 1, maximum: 25, default: 5 }
    Page:
      type: object
      additionalProperties: false
      properties:
        limit: { type: integer, minimum: 1, maximum: 10000, default: 100 }
        offset: { type: integer, minimum: 0, default: 0 }
        source: { type: string, description: Only this file or folder }
    Mode: { enum: [hybrid, keyword] }
    Skipped:
      description: How many files were left out, by cause.
      type: object
      additionalProperties: { type: integer }
    Index:
      type: object
      required: [project, state, files, chunks, skipped]
      properties:
        project: { type: string }
        state: { enum: [indexing, behind, current, failed, deleted] }
        files: { type: integer }
        chunks: { type: integer }
        skipped: { $ref: '#/components/schemas/Skipped' }
        progress:
          type: object
          required: [done, total]
          properties:
            done: { type: integer }
            total: { type: integer }
        syncedAt: { type: string }
        problem: { type: string }
    Document:
      type: object
      required: [id, metadata, content]
      properties:
        id: { type: string }
        metadata:
          type: object
          required: [source, type, name, startLine, endLine]
          properties:
            source: { type: string }
            type: { type: string }
            name: { type: string }
            startLine: { type: integer }
            endLine: { type: integer }
        content: { type: string }
