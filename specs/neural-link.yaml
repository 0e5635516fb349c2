openapi: 3.1.0
info:
  title: Neural Link
  version: 0.1.0
  description: Reads and changes the running app through the bridge.
  x-instructions: >
    Find a component with query_component, then read or change it by its id. undo takes back your last change.
    Try a fix with patch_code and keep it with save_patch, or edit the files and call check_app. Then repeat the action.
  x-tags: [components, state, stores, routes, patch, undo, neo.mjs, react, vue]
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
                      note: { type: string, description: Why the bridge is not on its own port }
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
          description: What was done.
          content:
            application/json:
              schema:
                type: object
                required: [message]
                properties:
                  message: { type: string }
  /get_worker_topology:
    post:
      operationId: get_worker_topology
      summary: The connected apps and their session ids.
      description: >
        Each entry has the registration of the app, and its latest warnings and errors as logs. tabId stays the
        same through a reload. A frame has parentSessionId and a popup openerSessionId, which are "unknown" where
        that page cannot be named.
      x-effect: read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
      responses:
        '200':
          description: One entry for each app.
          content:
            application/json:
              schema: { type: array, items: { type: object } }
  /get_window_topology:
    post:
      operationId: get_window_topology
      summary: The windows of all connected apps, with positions and sizes.
      x-effect: read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
      responses:
        '200':
          description: One entry for each window.
          content:
            application/json:
              schema: { type: array, items: { type: object } }
  /get_console_logs:
    post:
      operationId: get_console_logs
      summary: The app's latest console lines, oldest first. They outlive a reload.
      description: >
        Repeats of a line are folded into a count for a model. When older lines do not fit, the first entry
        says how many and how to get them.
      x-effect: read
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                filter: { type: string, description: Substring }
                type: { type: string, enum: [log, info, warn, error] }
                since: { type: integer, description: Only after this seq }
                before: { type: integer }
                limit: { type: integer, minimum: 1 }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: Console lines.
          content:
            application/json:
              schema: { type: array, items: { type: object } }
  /get_component_tree:
    post:
      operationId: get_component_tree
      summary: The component tree, folded to fit.
      description: >
        The root is at depth 1. A tree that does not fit the reply is folded, and each fold names what it
        hides; pass its id as rootId to open it. frames lists the sessions of the page's iframes.
      x-effect: read
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                rootId: { type: string }
                depth: { type: integer }
                lean: { type: boolean, default: true, description: false gives full snapshots }
                wrappers: { type: boolean, description: Show library internals }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The tree.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                required: [tree]
                properties:
                  tree: {}
  /query_component:
    post:
      operationId: query_component
      summary: 'Find components by properties, such as {className: "Cart"}, {text: "Save"} or {ntype: "button"}.'
      description: >
        Gives snapshots, or {className, id, properties} with returnProperties, whose paths may be dotted.
        For a model, library internals that match beside other components are only counted, unless
        `wrappers` is true.
      x-effect: read
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [selector]
              properties:
                selector: { type: object }
                rootId: { type: string }
                returnProperties: { type: array, items: { type: string } }
                limit: { type: integer, minimum: 1 }
                offset: { type: integer, minimum: 0 }
                wrappers: { type: boolean }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The matches.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                required: [components]
                properties:
                  components: { type: array, items: { type: object } }
                  total: { type: integer }
  /query_vdom:
    post:
      operationId: query_vdom
      summary: 'Find the first virtual DOM node that matches, such as {cls: "neo-button"}.'
      x-effect: read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [selector]
              properties:
                selector: { type: object }
                rootId: { type: string }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The node, or null.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                properties:
                  vdom: {}
                  index: { type: integer }
                  parentId: { type: string }
  /inspect_component_render_tree:
    post:
      operationId: inspect_component_render_tree
      summary: A component's virtual DOM (vdom), what was rendered from it (vnode), or both.
      x-effect: read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [type]
              properties:
                type: { type: string, enum: [vdom, vnode, both] }
                rootId: { type: string }
                depth: { type: integer }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The trees.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                properties:
                  vdom: {}
                  vnode: {}
  /get_computed_styles:
    post:
      operationId: get_computed_styles
      summary: Computed CSS values of a component's element.
      description: >
        Both backgroundColor and background-color work.
      x-effect: read
      x-unlisted-in: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [componentId, variables]
              properties:
                componentId: { type: string }
                variables: { type: array, items: { type: string }, description: CSS properties or variables }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The values, under the names asked for.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                required: [styles]
                properties:
                  styles: { type: object }
  /get_dom_rect:
    post:
      operationId: get_dom_rect
      summary: Positions and sizes of components in their window.
      x-effect: read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [componentIds]
              properties:
                componentIds: { type: array, items: { type: string }, minItems: 1 }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: One rectangle for each id.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                required: [rects]
                properties:
                  rects: { type: array, items: {} }
  /highlight_component:
    post:
      operationId: highlight_component
      summary: Outline a component for a moment, to show it to the person.
      description: >
        By default a red outline, for 2,000 ms.
      x-effect: interact
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [componentId]
              properties:
                componentId: { type: string }
                options:
                  {
                    type: object,
                    additionalProperties: false,
                    properties:
                      {
                        color: { type: string },
                        duration: { type: integer, minimum: 1, maximum: 60000, description: Milliseconds },
                        style: { type: string, enum: [outline, box-shadow] },
                      },
                  }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200': { $ref: '#/components/responses/Success' }
  /find_instances:
    post:
      operationId: find_instances
      summary: 'Find instances of any class, such as {className: "Neo.data.Store"}.'
      x-effect: read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [selector]
              properties:
                selector: { type: object }
                returnProperties: { type: array, items: { type: string } }
                limit: { type: integer, minimum: 1 }
                offset: { type: integer, minimum: 0 }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The matches.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                required: [instances]
                properties:
                  instances: { type: array, items: { type: object } }
                  total: { type: integer }
  /get_instance_properties:
    post:
      operationId: get_instance_properties
      summary: Read properties of a component or other instance. Paths may be dotted, as in state.count or props.user.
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
                additionalProperties: true
                required: [properties]
                properties:
                  properties: { type: object }
  /set_instance_properties:
    post:
      operationId: set_instance_properties
      summary: Set properties of a component or other instance, by path. Can be undone.
      x-effect: write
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
                properties: { type: object }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200': { $ref: '#/components/responses/Success' }
  /call_method:
    post:
      operationId: call_method
      summary: Call a method of an instance. Cannot be undone.
      description: >
        It does not reach Neo's own patch and config methods, which have their own tools.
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
                additionalProperties: true
                properties:
                  result: {}
  /list_stores:
    post:
      operationId: list_stores
      summary: The app's stores and state providers.
      x-effect: read
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The stores.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                required: [stores]
                properties:
                  stores: { type: array, items: { type: object } }
  /inspect_store:
    post:
      operationId: inspect_store
      summary: A store's records, or a Redux store's actions.
      x-effect: read
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [storeId]
              properties:
                storeId: { type: string }
                limit: { type: integer, minimum: 0, default: 50 }
                offset: { type: integer, default: 0, description: Negative counts from the end }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The store, and a page of its items.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                properties:
                  items: { type: array, items: {} }
                  count: { type: integer }
                  more: { type: string, description: Present if items follow this page }
  /get_record:
    post:
      operationId: get_record
      summary: One record by its key.
      x-effect: read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [recordId]
              properties:
                recordId: { anyOf: [{ type: string }, { type: number }] }
                storeId: { type: string, description: 'Default: all stores' }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The record's fields.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
  /inspect_state_provider:
    post:
      operationId: inspect_state_provider
      summary: A store's or state provider's state, as data.
      x-effect: read
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [providerId]
              properties:
                providerId: { type: string }
                path: { type: string }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The provider and its state.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                properties:
                  data: {}
  /modify_state_provider:
    post:
      operationId: modify_state_provider
      summary: Merge data into a store's state (keys may be dotted), or dispatch a Redux action. Can be undone.
      x-effect: write
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [providerId]
              properties:
                providerId: { type: string }
                data: { type: object }
                action: { type: object }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200': { $ref: '#/components/responses/Success' }
  /simulate_event:
    post:
      operationId: simulate_event
      summary: Dispatch DOM events, such as click, on elements or components. Cannot be undone.
      description: >
        targetId is a DOM id or a component id. delay is in milliseconds, before the event. An input or
        change event with options.value types that value into a field.
      x-effect: interact
      x-unlisted-in: [autonomous]
      x-sets: [collaborative]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [events]
              properties:
                events:
                  {
                    type: array,
                    minItems: 1,
                    maxItems: 1000,
                    items:
                      {
                        type: object,
                        additionalProperties: false,
                        required: [targetId, type],
                        properties:
                          {
                            targetId: { type: string },
                            type: { type: string },
                            windowId: { type: string },
                            options: { type: object },
                            delay: { type: integer, minimum: 0, maximum: 30000 },
                          },
                      },
                  }
                detail: { type: string, enum: [brief, full] }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: True on Neo.mjs; on other pages, what the events caused.
          content:
            application/json:
              schema: {}
  /get_drag_state:
    post:
      operationId: get_drag_state
      summary: The drag that is under way, if any.
      x-effect: read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The drag coordinator.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
  /get_drag_trace:
    post:
      operationId: get_drag_trace
      summary: Recorded steps of recent drags.
      x-effect: read
      x-unlisted-in: [all]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                clear: { type: boolean }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The traces.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                properties:
                  count: { type: integer }
                  traces: { type: array, items: { type: object } }
  /get_dom_event_listeners:
    post:
      operationId: get_dom_event_listeners
      summary: The DOM listeners of a component.
      x-effect: read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [componentId]
              properties:
                componentId: { type: string }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The listeners.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                required: [listeners]
                properties:
                  listeners: { type: array, items: { type: object } }
  /get_dom_event_summary:
    post:
      operationId: get_dom_event_summary
      summary: Counts of DOM listeners, by event and by component.
      x-effect: read
      x-unlisted-in: [all]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The counts.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                properties:
                  totalEvents: { type: integer }
                  byEvent: { type: object }
                  byComponent: { type: object }
  /get_route_history:
    post:
      operationId: get_route_history
      summary: The current route and those before it, newest first.
      x-effect: read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                windowId: { type: string }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The history.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                properties:
                  count: { type: integer }
                  history: { type: array, items: { type: object } }
  /set_route:
    post:
      operationId: set_route
      summary: Go to a route through the app's router. Can be undone.
      x-effect: interact
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [hash]
              properties:
                hash: { type: string, description: 'The hash, or the path if the app routes by path' }
                windowId: { type: string }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The route.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                required: [status]
                properties:
                  status: { type: string }
                  hash: { type: string }
  /reload_page:
    post:
      operationId: reload_page
      summary: Reload the app, which starts a new session. Cannot be undone.
      x-effect: interact
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The reload has begun.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                required: [status]
                properties:
                  status: { type: string }
  /check_namespace:
    post:
      operationId: check_namespace
      summary: Whether a class or namespace is loaded.
      x-effect: read
      x-unlisted-in: [all]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [namespace]
              properties:
                namespace: { type: string }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                required: [exists]
                properties:
                  exists: { type: boolean }
  /get_namespace_tree:
    post:
      operationId: get_namespace_tree
      summary: The loaded classes under a namespace.
      x-effect: read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                root: { type: string, default: Neo }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The tree.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                properties:
                  root: { type: string }
                  tree: { type: object }
  /manage_neo_config:
    post:
      operationId: manage_neo_config
      summary: Read or change Neo.config.
      x-effect: { argument: action, values: { get: read, set: code } }
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [action]
              properties:
                action: { type: string, enum: [get, set] }
                config: { type: object }
                windowId: { type: string }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The config, or the status of the change.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
  /inspect_class:
    post:
      operationId: inspect_class
      summary: A class's configs and methods, or a component's source and place.
      x-effect: read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [className]
              properties:
                className: { type: string }
                detail: { type: string, enum: [standard, compact] }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The class.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                properties:
                  className: { type: string }
  /get_method_source:
    post:
      operationId: get_method_source
      summary: The running source of a class's method, a component or a function.
      description: >
        patch_code accepts the source as it is returned.
      x-effect: read
      x-unlisted-in: [autonomous]
      x-sets: [collaborative]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [className]
              properties:
                className: { type: string, description: 'Class, component or function' }
                methodName: { type: string }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The source.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                required: [success]
                properties:
                  success: { type: boolean }
                  source: { type: string }
  /patch_code:
    post:
      operationId: patch_code
      summary: Try an edit to code or CSS in the running app, keeping state. On disk only where it must be.
      description: >
        Pass file, oldText and newText, or className, methodName and source to replace a whole function.
        Neo.mjs takes only the second form. The app must have opted in: enableHotPatching in Neo.mjs, and
        otherwise hotPatching in the Vite plugin or --allow-hot-patching. save_patch writes a patch to its file.
        Where the dev server serves bundles, as those of Next.js, Angular and Rsbuild do, the patch is made by
        editing the file. appliesTo then says so, and revert_patch or undo restores the file.
      x-effect: code
      x-escalates: { external: the dev server would serve the patch to another's tab }
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                file: { type: string }
                oldText: { type: string }
                newText: { type: string }
                className: { type: string }
                methodName: { type: string }
                source: { type: string, description: 'With className: the whole new function' }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200': { $ref: '#/components/responses/Success' }
  /revert_patch:
    post:
      operationId: revert_patch
      summary: Put the original code back. Without arguments, for every patch.
      x-effect: write
      x-unlisted-in: [autonomous]
      x-sets: [collaborative]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                file: { type: string }
                className: { type: string }
                methodName: { type: string }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200': { $ref: '#/components/responses/Success' }
  /save_patch:
    post:
      operationId: save_patch
      summary: Write patches that work to their files. Without file, all of them.
      description: >
        Refuses a file that has changed on disk since it was patched, or that lies outside the project. The
        reply also has the result of check_app for the saved files. undo writes the old text back.
      x-effect: code
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                file: { type: string }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The files were written.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                required: [success, files]
                properties:
                  success: { type: boolean }
                  files: { type: array, items: { type: string } }
  /check_app:
    post:
      operationId: check_app
      summary: "After you edit files: wait until the page runs them. Says ok, broken (with the error's line) or stale."
      description: >
        It also works when the hot update or the reload came before the call. Without files, it finds the
        changed files among those that the page has loaded. The status is stale when the page runs older
        code than the disk has, and the note says why. It does not work on Neo.mjs.
      x-effect: read
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                files: { type: array, maxItems: 200, items: { type: string } }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: Whether the page runs the code on disk.
          content:
            application/json:
              schema:
                type: object
                required: [status, updated, reloaded, errors]
                properties:
                  status: { enum: [ok, broken, stale] }
                  updated:
                    type: array
                    description: The edited files whose new code the page has loaded
                    items: { type: string }
                  reloaded: { type: boolean, description: Whether the page has loaded anew since the edit }
                  errors:
                    type: array
                    items:
                      type: object
                      required: [message]
                      properties:
                        message: { type: string }
                        source: { type: string, description: 'path:line' }
                  sessionId: { type: string, description: The new session after a reload }
                  note: { type: string }
  /explain_renders:
    post:
      operationId: explain_renders
      summary: Which components rendered, how often, and which prop, state or context caused it.
      description: >
        For React and Vue.
      x-effect: read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                componentId: { type: string }
                className: { type: string }
                reset: { type: boolean, description: Start counting again after this reply }
                wrappers: { type: boolean, description: Also list library internals }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The renders.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
  /get_selection:
    post:
      operationId: get_selection
      summary: The element that the person picked in the page, and its component.
      description: >
        It does not work on Neo.mjs.
      x-effect: read
      x-unlisted-in: [autonomous]
      x-sets: [collaborative]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The pick.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
  /undo:
    post:
      operationId: undo
      summary: Undo your latest change or transaction.
      description: >
        Covers properties, stores, routes, patches, creations, removals and the changes of `manage_storage`. A value that has changed since,
        or that a later change wrote again, is never overwritten.
      x-effect: write
      x-escalates: { external: it puts a patch back into another's tab }
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                txId: { type: string, description: An earlier one instead }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: What was undone, or why not.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                required: [undone]
                properties:
                  undone: { type: boolean }
                  txId: { type: string }
                  reverted: { type: integer }
                  reason: { type: string }
                  hint: { type: string }
  /redo:
    post:
      operationId: redo
      summary: Apply again what you last undid.
      x-effect: write
      x-escalates: { external: it puts a patch back into another's tab }
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: What was applied, or why not.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                required: [redone]
                properties:
                  redone: { type: boolean }
                  txId: { type: string }
                  reapplied: { type: integer }
                  reason: { type: string }
                  hint: { type: string }
  /begin_transaction:
    post:
      operationId: begin_transaction
      summary: Group your next changes into one undo step, and lock what they touch against other agents.
      description: >
        Its locks end when you commit or abort it, disconnect, or leave it idle for transactionTimeoutMs. In
        the last two cases its changes stay, as one undo step.
      x-effect: write
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                name: { type: string }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The transaction, or why it did not open.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                required: [opened]
                properties:
                  opened: { type: boolean }
                  txId: { type: string }
                  reason: { type: string }
  /commit_transaction:
    post:
      operationId: commit_transaction
      summary: Keep the changes of your open transaction, and free its locks.
      x-effect: write
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The transaction, or why not.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                required: [committed]
                properties:
                  committed: { type: boolean }
                  txId: { type: string }
                  ops: { type: integer }
                  reason: { type: string }
  /abort_transaction:
    post:
      operationId: abort_transaction
      summary: Roll back your open transaction, and free its locks.
      x-effect: write
      x-escalates: { external: it puts a patch back into another's tab }
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The transaction, or why not.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                required: [aborted]
                properties:
                  aborted: { type: boolean }
                  txId: { type: string }
                  reverted: { type: integer }
                  reason: { type: string }
  /list_transactions:
    post:
      operationId: list_transactions
      summary: What you can undo and redo in this app, oldest first.
      x-effect: read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The undo and redo stacks.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                required: [committed, redo]
                properties:
                  committed: { type: array, items: { type: object } }
                  redo: { type: array, items: { type: object } }
                  open: { type: object }
  /create_instance:
    post:
      operationId: create_instance
      summary: Create a Neo.mjs instance by className or ntype, in a container if parentId is given. Can be undone.
      x-effect: write
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                className: { type: string }
                ntype: { type: string }
                config: { type: object }
                parentId: { type: string }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The instance.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                required: [id]
                properties:
                  id: { type: string }
                  className: { type: string }
                  parentId: { type: string }
  /create_component:
    post:
      operationId: create_component
      summary: Add a component to a Neo.mjs container. Can be undone.
      x-effect: write
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [parentId, config]
              properties:
                parentId: { type: string }
                config: { type: object, description: With an ntype or className }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The component.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                properties:
                  result: {}
  /remove_component:
    post:
      operationId: remove_component
      summary: Remove a Neo.mjs component from its container. Can be undone.
      x-effect: write
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [componentId]
              properties:
                componentId: { type: string }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: Nothing.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
  /observe_motion:
    post:
      operationId: observe_motion
      summary: Sample the rectangles of components or DOM nodes over time.
      x-effect: read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                componentIds: { type: array, items: { type: string } }
                nodeIds: { type: array, items: { type: string } }
                cellsOf:
                  {
                    type: object,
                    additionalProperties: false,
                    required: [rowId],
                    properties: { rowId: { type: string } },
                  }
                durationMs: { type: integer, minimum: 1, maximum: 8000, default: 2000 }
                intervalMs: { type: integer, minimum: 1, default: 100 }
                windowId: { type: string }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The samples.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                properties:
                  targetIds: { type: array, items: { type: string } }
                  samples: { type: array, items: { type: object } }
  /verify_component_consistency:
    post:
      operationId: verify_component_consistency
      summary: Whether a container's items, virtual DOM and real DOM agree.
      x-effect: read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [componentId]
              properties:
                componentId: { type: string }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200':
          description: The comparison.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                properties:
                  consistent: { type: boolean }
                  mismatches: { type: array, items: { type: object } }
  /open_component_window:
    post:
      operationId: open_component_window
      summary: Move a component of a Neo.mjs dashboard into a window of its own.
      x-effect: interact
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [componentId]
              properties:
                componentId: { type: string }
                dashboardId: { type: string }
                windowId: { type: string }
                rect: { type: object, description: 'x, y, width, height' }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200': { $ref: '#/components/responses/Success' }
  /position_window:
    post:
      operationId: position_window
      summary: Move a window that the app opened.
      x-effect: interact
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [windowId, x, y]
              properties:
                windowId: { type: string }
                x: { type: number }
                y: { type: number }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200': { $ref: '#/components/responses/Success' }
  /focus_window:
    post:
      operationId: focus_window
      summary: Bring a window of the app to the front.
      x-effect: interact
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [windowId]
              properties:
                windowId: { type: string }
                sessionId: { $ref: '#/components/schemas/SessionId' }
      responses:
        '200': { $ref: '#/components/responses/Success' }
  /get_mcp_tool_handbook:
    post:
      operationId: get_mcp_tool_handbook
      summary: The long description of a tool.
      x-effect: read
      x-unlisted-in: [all]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [toolId]
              properties:
                toolId: { type: string }
      responses:
        '200':
          description: The description.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                required: [toolId, found]
                properties:
                  toolId: { type: string }
                  found: { type: boolean }
                  title: { type: string }
                  description: { type: string }
                  handbook: { type: string }
components:
  securitySchemes:
    token: { type: http, scheme: bearer }
  schemas:
    SessionId: { type: string }
  responses:
    Success:
      description: It was done. A failure is an error.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: true
            required: [success]
            properties:
              success: { type: boolean }
