openapi: 3.1.0
info:
  title: Browser
  version: 0.1.0
  description: Opens, drives and inspects pages in Sightline's own browser.
  x-instructions: >
    Actions wait for the work that they start and report its effects, so no wait or snapshot need follow.
    A target's fields must all match; with ref or componentId, the others search inside it.
    To find a bug, reproduce it with trace: true, putting several steps in one perform. Read the lines that the trace
    names, and repeat the action with probes to see the values there. For a wrong look, call inspect_element.
  x-tags: [browser, page, click, snapshot, screenshot, network]
servers:
  - url: http://127.0.0.1:8082/api/browser
security:
  - token: []
paths:
  /healthcheck:
    post:
      operationId: healthcheck
      summary: Whether the browser can run, and how many pages are open.
      x-effect: read
      x-sets: [autonomous, code]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
      responses:
        '200':
          description: The state of the browser.
          content:
            application/json:
              schema:
                type: object
                required: [status, timestamp, backend, running, pages]
                properties:
                  status: { enum: [healthy, degraded, unhealthy] }
                  timestamp: { type: string }
                  backend: { enum: [embedded, headless] }
                  running: { type: boolean }
                  pages: { type: integer }
                  problem: { type: string }
  /open_page:
    post:
      operationId: open_page
      summary: Open a URL in a new tab of your own, which becomes the default page. Returns once it has settled.
      description: >
        Only http and https open. An agent keeps up to 20 tabs; beyond that, the one that it has not used
        for longest is closed and named in `closed`.
      x-effect: interact
      x-escalates: { external: the address is not on loopback }
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [url]
              properties:
                url: { type: string }
      responses:
        '200':
          description: The page.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Arrival' }
  /list_pages:
    post:
      operationId: list_pages
      summary: Your open pages, popups included.
      x-effect: read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                pageId: { type: string }
      responses:
        '200':
          description: The pages.
          content:
            application/json:
              schema:
                type: object
                required: [pages]
                properties:
                  pages:
                    type: array
                    items:
                      type: object
                      required: [pageId, url, title, state]
                      properties:
                        pageId: { type: string }
                        sessionId: { type: string }
                        url: { type: string }
                        title: { type: string }
                        state: { enum: [ready, loading, dialog, unresponsive, crashed] }
                        current: { type: boolean }
                        openerId: { type: string }
                        takenOver: { type: boolean }
  /navigate_page:
    post:
      operationId: navigate_page
      summary: Go to a URL, or back, forward or reload.
      description: >
        It also recovers a page that has crashed or is stuck in a loop.
      x-effect: interact
      x-escalates: { external: the address is not on loopback }
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                url: { type: string }
                action: { type: string, enum: [back, forward, reload] }
                probes: { $ref: '#/components/schemas/Probes' }
                pageId: { type: string }
      responses:
        '200':
          description: The page.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Arrival' }
  /close_page:
    post:
      operationId: close_page
      summary: Close a page.
      x-effect: interact
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                pageId: { type: string }
      responses:
        '200':
          description: The page that was closed, and the default page now.
          content:
            application/json:
              schema:
                type: object
                required: [closed]
                properties:
                  closed: { type: string }
                  current: { type: string }
  /take_snapshot:
    post:
      operationId: take_snapshot
      summary: Accessibility outline with refs. Repeats are folded; pass a fold's cursor to read on.
      description: >
        It crosses iframes and open shadow roots. A ref lives as long as its element. A password field shows
        only whether it is filled.
      x-effect: read
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                target: { $ref: '#/components/schemas/Target' }
                cursor: { type: string }
                pageId: { type: string }
      responses:
        '200':
          description: The outline.
          content:
            application/json:
              schema: { type: string }
  /find_elements:
    post:
      operationId: find_elements
      summary: Find elements, with their refs. Cheaper than a snapshot.
      description: >
        A model gets the first 20 unless it gives a limit.
      x-effect: read
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [target]
              properties:
                target: { $ref: '#/components/schemas/Target' }
                limit: { type: integer, minimum: 1 }
                pageId: { type: string }
      responses:
        '200':
          description: The matches, in document order.
          content:
            application/json:
              schema:
                type: object
                required: [total, elements]
                properties:
                  total: { type: integer }
                  elements:
                    type: array
                    items:
                      type: object
                      required: [ref, role, name]
                      properties:
                        ref: { type: string }
                        role: { type: string }
                        name: { type: string }
                        text: { type: string }
                        states: { type: string }
                        componentId: { type: string }
                  more: { type: string }
  /click:
    post:
      operationId: click
      summary: >-
        Click, wait for the work that it started, and return its effects. On any action, trace tells why: the functions
        that ran, each write to state or storage and each swallowed error, at path:line. probes give the values of
        expressions at a line of the source, with no edit.
      description: >
        A `position` counts in CSS pixels from the top left corner of the target, or of the viewport if there
        is no target.
      x-effect: interact
      x-escalates:
        external: it leads off loopback, or pastes the person's selection
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                target: { $ref: '#/components/schemas/Target' }
                position: { $ref: '#/components/schemas/Position' }
                button: { type: string, enum: [left, right, middle] }
                double: { type: boolean }
                modifiers: { type: string, description: Such as Control+Shift }
                trace: { type: boolean }
                probes: { $ref: '#/components/schemas/Probes' }
                detail: { $ref: '#/components/schemas/Detail' }
                pageId: { type: string }
      responses:
        '200': { $ref: '#/components/responses/Effects' }
  /hover:
    post:
      operationId: hover
      summary: Move the pointer over an element. Returns effects.
      x-effect: interact
      x-escalates: { external: it leads off loopback }
      x-unlisted-in: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                target: { $ref: '#/components/schemas/Target' }
                position: { $ref: '#/components/schemas/Position' }
                trace: { type: boolean }
                probes: { $ref: '#/components/schemas/Probes' }
                detail: { $ref: '#/components/schemas/Detail' }
                pageId: { type: string }
      responses:
        '200': { $ref: '#/components/responses/Effects' }
  /fill:
    post:
      operationId: fill
      summary: Set a field's text, a select's option, or a checkbox (true or false). Returns effects.
      description: >
        It also sets code editors, sliders, rows of code boxes and ARIA comboboxes. A list picks several
        options. A field that keeps its old value is an error, and one that changes the value says
        so in `note`.
      x-effect: interact
      x-escalates: { external: it leads off loopback }
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [target, value]
              properties:
                target: { $ref: '#/components/schemas/Target' }
                value:
                  anyOf:
                    [
                      { type: string },
                      { type: number },
                      { type: boolean },
                      { type: array, items: { type: string } },
                    ]
                trace: { type: boolean }
                probes: { $ref: '#/components/schemas/Probes' }
                detail: { $ref: '#/components/schemas/Detail' }
                pageId: { type: string }
      responses:
        '200': { $ref: '#/components/responses/Effects' }
  /select_option:
    post:
      operationId: select_option
      summary: Choose an option, by its label, in a select, combobox or listbox. Returns effects.
      description: >
        It opens the widget, filters or scrolls to the option, and clicks it. A list becomes the whole selection
        of a widget that takes several. A missing option is an error that lists those on offer.
      x-effect: interact
      x-escalates: { external: it leads off loopback }
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [target]
              properties:
                target: { $ref: '#/components/schemas/Target' }
                value:
                  anyOf:
                    [
                      { type: string },
                      { type: number },
                      { type: array, maxItems: 100, items: { type: string } },
                    ]
                values: { type: array, maxItems: 100, items: { type: string }, description: Same as value }
                trace: { type: boolean }
                probes: { $ref: '#/components/schemas/Probes' }
                detail: { $ref: '#/components/schemas/Detail' }
                pageId: { type: string }
      responses:
        '200': { $ref: '#/components/responses/Effects' }
  /type_text:
    post:
      operationId: type_text
      summary: Type text key by key, into the target or the focused element. Returns effects.
      description: >
        It adds to what a field holds, where `fill` replaces that. A line break presses Enter, and a tab Tab.
      x-effect: interact
      x-escalates: { external: it leads off loopback }
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [text]
              properties:
                text: { type: string, minLength: 1, maxLength: 2000 }
                target: { $ref: '#/components/schemas/Target' }
                trace: { type: boolean }
                probes: { $ref: '#/components/schemas/Probes' }
                detail: { $ref: '#/components/schemas/Detail' }
                pageId: { type: string }
      responses:
        '200': { $ref: '#/components/responses/Effects' }
  /press_key:
    post:
      operationId: press_key
      summary: Press a key, such as Enter or Control+a, in the target or the focused element. Returns effects.
      x-effect: interact
      x-escalates: { external: it leads off loopback or pastes what the person copied }
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [key]
              properties:
                key: { type: string }
                target: { $ref: '#/components/schemas/Target' }
                trace: { type: boolean }
                probes: { $ref: '#/components/schemas/Probes' }
                detail: { $ref: '#/components/schemas/Detail' }
                pageId: { type: string }
      responses:
        '200': { $ref: '#/components/responses/Effects' }
  /drag:
    post:
      operationId: drag
      summary: Drag from a target or a position to another. Returns effects.
      description: >
        It works with pointer events and with HTML drag and drop. `toPosition` counts from the top left corner
        of `to`, and may lie outside it, or from that of the viewport if there is no `to`.
      x-effect: interact
      x-escalates: { external: it leads off loopback }
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                target: { $ref: '#/components/schemas/Target' }
                position: { $ref: '#/components/schemas/Position' }
                to: { $ref: '#/components/schemas/Target' }
                toPosition: { $ref: '#/components/schemas/Position' }
                trace: { type: boolean }
                probes: { $ref: '#/components/schemas/Probes' }
                detail: { $ref: '#/components/schemas/Detail' }
                pageId: { type: string }
      responses:
        '200': { $ref: '#/components/responses/Effects' }
  /scroll:
    post:
      operationId: scroll
      summary: Scroll a target into view; or scroll it, or the page, by pixels or to an end. Returns effects.
      x-effect: interact
      x-escalates: { external: it leads off loopback }
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                target: { $ref: '#/components/schemas/Target' }
                x: { type: number }
                y: { type: number }
                to: { type: string, enum: [top, bottom] }
                trace: { type: boolean }
                probes: { $ref: '#/components/schemas/Probes' }
                detail: { $ref: '#/components/schemas/Detail' }
                pageId: { type: string }
      responses:
        '200': { $ref: '#/components/responses/Effects' }
  /upload_file:
    post:
      operationId: upload_file
      summary: Give files to a file input, or to the chooser that a click on the target opens. Returns effects.
      x-effect: interact
      x-escalates:
        external: a file is outside the project, ignored by it or secret, or the upload leads off loopback
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [target, paths]
              properties:
                target: { $ref: '#/components/schemas/Target' }
                paths:
                  {
                    type: array,
                    minItems: 1,
                    items: { type: string },
                    description: Absolute or from the project,
                  }
                trace: { type: boolean }
                probes: { $ref: '#/components/schemas/Probes' }
                detail: { $ref: '#/components/schemas/Detail' }
                pageId: { type: string }
      responses:
        '200': { $ref: '#/components/responses/Effects' }
  /handle_dialog:
    post:
      operationId: handle_dialog
      summary: Answer the open alert, confirm or prompt. Returns effects.
      description: A dialog of the type `authentication` takes its text as `user:password`.
      x-effect: interact
      x-escalates: { external: it leads off loopback }
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [accept]
              properties:
                accept: { type: boolean }
                text: { type: string }
                trace: { type: boolean }
                probes: { $ref: '#/components/schemas/Probes' }
                detail: { $ref: '#/components/schemas/Detail' }
                pageId: { type: string }
      responses:
        '200': { $ref: '#/components/responses/Effects' }
  /perform:
    post:
      operationId: perform
      summary: Do several steps in one call. Returns their effects and a timeline. To show a race, use settle "end", which waits only after the last step.
      description: >
        Each step passes the gate as a call of its own tool. A pause is `{do: "pause", ms}`. The call stops at
        the first step that fails, and its error has the effects so far in `partialResult`.
      x-effect: interact
      x-escalates: { external: it leads off loopback }
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [steps]
              properties:
                steps:
                  type: array
                  minItems: 1
                  maxItems: 50
                  description: Each has its tool's own arguments beside do. pause takes ms
                  items:
                    type: object
                    additionalProperties: true
                    required: [do]
                    properties:
                      do:
                        type: string
                        enum:
                          - click
                          - fill
                          - select_option
                          - type_text
                          - press_key
                          - hover
                          - drag
                          - scroll
                          - upload_file
                          - handle_dialog
                          - wait_for
                          - navigate_page
                          - manage_clock
                          - pause
                settle: { type: string, enum: [each, end] }
                trace: { type: boolean }
                probes: { $ref: '#/components/schemas/Probes' }
                detail: { $ref: '#/components/schemas/Detail' }
                pageId: { type: string }
      responses:
        '200':
          description: The effects of all the steps together, and what happened when.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: '#/components/schemas/Effects' }
                  - type: object
                    required: [timeline]
                    properties:
                      timeline:
                        type: array
                        description: Steps, requests, changes on the screen and errors, each with the ms since the first step.
                        items: { type: string }
  /wait_for:
    post:
      operationId: wait_for
      summary: Wait until a target is visible, or gone. Actions already wait for their own effects.
      x-effect: read
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [target]
              properties:
                target: { $ref: '#/components/schemas/Target' }
                gone: { type: boolean }
                timeoutMs: { type: integer, minimum: 0, maximum: 50000, default: 10000 }
                pageId: { type: string }
      responses:
        '200':
          description: How long it took, and the first match.
          content:
            application/json:
              schema:
                type: object
                required: [waitedMs]
                properties:
                  waitedMs: { type: integer }
                  ref: { type: string }
                  role: { type: string }
                  name: { type: string }
  /evaluate:
    post:
      operationId: evaluate
      summary: Run JavaScript in the page. A promise is awaited, and a function is called.
      x-effect: code
      x-escalates: { external: it leads off loopback }
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [expression]
              properties:
                expression: { type: string }
                pageId: { type: string }
      responses:
        '200':
          description: The value as JSON.
          content:
            application/json:
              schema:
                type: object
                properties:
                  result: {}
                  dialog: { $ref: '#/components/schemas/Dialog' }
                  note: { type: string }
  /take_screenshot:
    post:
      operationId: take_screenshot
      summary: A picture of the viewport, the full page or a target.
      description: >
        It is scaled down to a width of `maxSize` pixels, and its height to twice that.
      x-effect: read
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                target: { $ref: '#/components/schemas/Target' }
                fullPage: { type: boolean }
                maxSize: { type: integer, minimum: 16, maximum: 8000, default: 1024 }
                format: { type: string, enum: [jpeg, png] }
                pageId: { type: string }
      responses:
        '200':
          description: The picture.
          content:
            application/json:
              schema:
                type: object
                required: [mimeType, data, width, height, scale]
                properties:
                  mimeType: { type: string }
                  data: { type: string }
                  width: { type: integer }
                  height: { type: integer }
                  scale: { type: number }
                  note: { type: string }
  /inspect_element:
    post:
      operationId: inspect_element
      summary: >-
        Why an element looks wrong: its source line, listeners, what hides or covers it, and the CSS rules that win and
        lose. Finds hidden elements too.
      description: >
        Each place is `path:line`, or says why it is unknown. Without `styles`, the reply has the properties for which
        one of the app's declarations lost. It scrolls nothing and runs none of the app's code.
      x-effect: read
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [target]
              properties:
                target: { $ref: '#/components/schemas/Target' }
                styles:
                  type: array
                  description: CSS properties
                  maxItems: 50
                  items: { type: string, maxLength: 200 }
                pageId: { type: string }
      responses:
        '200':
          description: The element.
          content:
            application/json:
              schema:
                type: object
                required: [element, source, owners, box, styles, listeners, problems]
                properties:
                  element: { type: string, description: Its role or tag with its name and ref }
                  problems:
                    type: array
                    description: What hides, clips or covers it, or makes it hard to read or press
                    items: { type: string }
                  source: { type: string, description: Where the app's own code writes it }
                  owners:
                    type: array
                    description: >-
                      The app's components around it, innermost first, each with the line of its own markup that leads
                      to the element
                    items: { type: string }
                  box:
                    type: object
                    description: In CSS pixels of the page's viewport
                    required: [x, y, width, height]
                    properties:
                      x: { type: number }
                      y: { type: number }
                      width: { type: number }
                      height: { type: number }
                  styles:
                    type: object
                    description: By property
                    additionalProperties:
                      type: object
                      required: [value]
                      properties:
                        value: { type: string, description: The computed value }
                        winner: { $ref: '#/components/schemas/StyleDeclaration' }
                        alsoSetBy:
                          type: array
                          description: The declarations that win other parts of a shorthand
                          items: { $ref: '#/components/schemas/StyleDeclaration' }
                        lost:
                          type: array
                          items: { $ref: '#/components/schemas/StyleDeclaration' }
                        variables:
                          type: object
                          description: The custom properties that the winner reads, each with its value and place
                          additionalProperties: { type: string }
                        note: { type: string }
                  rules:
                    type: array
                    description: Without `styles`, the app's rules that match, strongest first
                    items: { type: string }
                  listeners:
                    type: array
                    items: { type: string }
                  more: { type: string, description: What a brief reply leaves out }
  /list_network_requests:
    post:
      operationId: list_network_requests
      summary: The page's latest requests and WebSockets, oldest first.
      x-effect: read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                url: { type: string, description: Part of the URL }
                type: { type: string, description: 'Such as fetch, xhr, document, script or websocket' }
                failedOnly: { type: boolean }
                before: { type: string, description: Only before this requestId }
                limit: { type: integer, minimum: 1, maximum: 1000, default: 25 }
                pageId: { type: string }
      responses:
        '200':
          description: The requests.
          content:
            application/json:
              schema:
                type: object
                required: [total, requests]
                properties:
                  total: { type: integer }
                  requests: { type: array, items: { $ref: '#/components/schemas/Request' } }
                  more: { type: string }
                  omitted: { type: integer, description: Older requests that are no longer kept }
  /get_network_request:
    post:
      operationId: get_network_request
      summary: One request with its headers and bodies, or a WebSocket's frames.
      x-effect: read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [requestId]
              properties:
                requestId: { type: string }
                pageId: { type: string }
      responses:
        '200':
          description: The request. A JSON body is given as its value.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: '#/components/schemas/Request' }
                  - type: object
                    properties:
                      requestHeaders: { type: object, additionalProperties: { type: string } }
                      responseHeaders: { type: object, additionalProperties: { type: string } }
                      requestBody: {}
                      responseBody: {}
                      frames:
                        type: array
                        items:
                          type: object
                          required: [direction, at, data]
                          properties:
                            direction: { enum: [sent, received] }
                            at: { type: number }
                            data: {}
                      note: { type: string }
  /emulate:
    post:
      operationId: emulate
      summary: Set a page's viewport, colour scheme, network speed, mocked responses, permissions or location. They last through reloads.
      description: >
        Permissions are granted to the origin where the page is now. Copying to the clipboard needs none.
      x-effect: interact
      x-escalates:
        write: a mock sets a cookie
        code: a mock serves a script or a document, or redirects
        external: a mock redirects off loopback, or the page may read the clipboard or use the camera or microphone
        destroy: a mock clears site data
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                viewport:
                  type: object
                  additionalProperties: false
                  required: [width, height]
                  properties:
                    width: { type: integer, minimum: 100, maximum: 8000 }
                    height: { type: integer, minimum: 100, maximum: 8000 }
                    mobile: { type: boolean }
                colorScheme: { type: string, enum: [light, dark, system] }
                network: { type: string, enum: [online, offline, slow-3g, slow-4g] }
                mocks:
                  type: array
                  maxItems: 100
                  description: Replaces the earlier mocks
                  items:
                    type: object
                    additionalProperties: false
                    required: [url]
                    properties:
                      url: { type: string, minLength: 1, description: Part of the URL; * matches anything }
                      method: { type: string }
                      status: { type: integer, minimum: 200, maximum: 599, default: 200 }
                      headers: { type: object, additionalProperties: { type: string } }
                      body: { description: Text or a JSON value }
                permissions:
                  type: array
                  maxItems: 20
                  description: Replaces the earlier ones
                  items:
                    type: string
                    enum: [clipboard-read, clipboard-write, geolocation, notifications, camera, microphone]
                geolocation:
                  type: object
                  description: Also grants its permission
                  additionalProperties: false
                  required: [latitude, longitude]
                  properties:
                    latitude: { type: number, minimum: -90, maximum: 90 }
                    longitude: { type: number, minimum: -180, maximum: 180 }
                    accuracy: { type: number, minimum: 0, description: In metres }
                reset: { type: boolean, description: First undo all emulation }
                pageId: { type: string }
      responses:
        '200':
          description: All that is emulated now.
          content:
            application/json:
              schema:
                type: object
                required: [emulating]
                properties:
                  emulating: { type: object }
                  note: { type: string }
  /manage_clock:
    post:
      operationId: manage_clock
      summary: Set the page's date and time zone, pause its timers, or run_ahead by ms, which fires the timers due and returns effects. Lasts through reloads.
      description: >
        `set` and `pause` take `time` and `timeZone`. A time with no offset is in the page's zone. Workers, popups,
        the expiry of cookies and the server keep the real time.
      x-effect:
        argument: action
        values:
          {
            read: read,
            set: interact,
            pause: interact,
            run_ahead: interact,
            resume: interact,
            reset: interact,
          }
      x-escalates: { external: a timer leads off loopback }
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [action]
              properties:
                action: { type: string, enum: [read, set, pause, run_ahead, resume, reset] }
                time: { type: string, description: ISO 8601 }
                timeZone: { type: string, description: Such as Asia/Tokyo }
                ms: { type: integer, minimum: 1, maximum: 315360000000 }
                detail: { $ref: '#/components/schemas/Detail' }
                pageId: { type: string }
      responses:
        '200':
          description: The clock. After `run_ahead`, also the fields of an action's effects.
          content:
            application/json:
              schema:
                type: object
                required: [clock]
                additionalProperties: true
                properties:
                  clock:
                    type: object
                    required: [now, timeZone, state]
                    properties:
                      now: { type: string }
                      timeZone: { type: string }
                      state: { enum: [real, running, paused] }
                      nextTimerMs: { type: integer, description: How far ahead the page's next timer is }
                  timersFired: { type: integer }
                  note: { type: string }
  /manage_storage:
    post:
      operationId: manage_storage
      summary: Read or change the site's cookies, local and session storage and IndexedDB. With no area, read and clear take all. undo takes a change back.
      description: >
        A read lists the cookies of every path and those that the browser refused. It lists the records of an
        IndexedDB `store`, 20 for a model unless it gives a `limit`, and otherwise the databases. `clear` empties
        stores and keeps their databases. A value that is not text is written as JSON, or to IndexedDB as it is.
      x-effect:
        argument: action
        values: { read: read, write: write, remove: write, clear: destroy }
      x-sets: [autonomous]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [action]
              properties:
                action: { type: string, enum: [read, write, remove, clear] }
                area: { type: string, enum: [cookies, local, session, indexedDB] }
                key:
                  description: Or a cookie's name
                  anyOf: [{ type: string }, { type: number }, { type: array, items: {} }]
                value: { description: Text or a JSON value }
                attributes:
                  type: object
                  description: Of a cookie
                  additionalProperties: false
                  properties:
                    path: { type: string }
                    domain: { type: string }
                    maxAge: { type: integer, minimum: 1, maximum: 34560000 }
                    httpOnly: { type: boolean }
                    secure: { type: boolean }
                    sameSite: { type: string, enum: [Strict, Lax, None] }
                database: { type: string }
                store: { type: string }
                limit: { type: integer, minimum: 1 }
                offset: { type: integer, minimum: 0 }
                pageId: { type: string }
      responses:
        '200':
          description: What is stored, or what was changed.
          content:
            application/json:
              schema:
                type: object
                required: [origin]
                properties:
                  origin: { type: string }
                  cookieJar:
                    type: array
                    items:
                      type: object
                      required: [name, value, domain, path, expires]
                      properties:
                        name: { type: string }
                        value: { type: string }
                        domain: { type: string }
                        path: { type: string }
                        expires: { type: string, description: A date or "session" }
                        httpOnly: { type: boolean }
                        secure: { type: boolean }
                        sameSite: { type: string }
                        partitioned: { type: boolean }
                        note: { type: string, description: Why it does not apply to this page }
                  refused:
                    type: array
                    description: The cookies in answers to the page that the browser did not store, and why.
                    items: { type: string }
                  local: { type: object, additionalProperties: true }
                  session: { type: object, additionalProperties: true }
                  indexedDB:
                    type: array
                    items:
                      type: object
                      required: [name, version, stores]
                      properties:
                        name: { type: string }
                        version: { type: integer }
                        stores:
                          type: array
                          items:
                            type: object
                            required: [name, count]
                            properties:
                              name: { type: string }
                              keyPath: {}
                              count: { type: integer }
                  total: { type: integer }
                  records:
                    type: array
                    items: { type: object, properties: { key: {}, value: {} } }
                  more: { type: string }
                  written: { type: boolean }
                  removed: { type: integer }
                  note: { type: string }
  /profile_page:
    post:
      operationId: profile_page
      summary: Measure Web Vitals, long tasks and the costliest functions over a reload, a click on a target, or a span of time.
      x-effect: interact
      x-escalates: { external: it leads off loopback }
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                target: { $ref: '#/components/schemas/Target' }
                durationMs:
                  {
                    type: integer,
                    minimum: 1,
                    maximum: 20000,
                    description: Record this long instead of reloading,
                  }
                pageId: { type: string }
      responses:
        '200':
          description: A summary, and the file of the trace, which DevTools opens.
          content:
            application/json:
              schema:
                type: object
                required: [vitals, longTasks, functions, traceFile]
                properties:
                  vitals: { type: object, additionalProperties: { type: number } }
                  longTasks:
                    type: object
                    required: [count, totalMs, longestMs]
                    properties:
                      count: { type: integer }
                      totalMs: { type: number }
                      longestMs: { type: number }
                  functions:
                    type: array
                    items:
                      type: object
                      required: [name, selfMs]
                      properties:
                        name: { type: string }
                        selfMs: { type: number }
                        source: { type: string }
                  traceFile: { type: string }
components:
  securitySchemes:
    token: { type: http, scheme: bearer }
  responses:
    Effects:
      description: What the action caused. Empty parts are left out.
      content:
        application/json:
          schema: { $ref: '#/components/schemas/Effects' }
  schemas:
    StyleDeclaration:
      type: object
      required: [selector, value, source]
      properties:
        selector: { type: string }
        property:
          { type: string, description: 'As it is written, if that is not the name that was asked for' }
        value: { type: string }
        source: { type: string }
        when: { type: string, description: The media or container query that it is under }
        inheritedFrom: { type: string }
        why: { type: string, description: Why it lost }
    Target:
      type: object
      additionalProperties: false
      properties:
        ref: { type: string }
        role: { type: string }
        name: { type: string }
        text: { type: string }
        css: { type: string }
        componentId: { type: string }
        nth: { type: integer }
    Position:
      type: object
      additionalProperties: false
      required: [x, y]
      properties:
        x: { type: number }
        y: { type: number }
    Detail: { type: string, enum: [brief, full] }
    Probes:
      type: array
      maxItems: 10
      items:
        type: object
        additionalProperties: false
        required: [file, line]
        properties:
          file: { type: string }
          line: { type: integer, minimum: 1 }
          values: { type: array, maxItems: 20, items: { type: string, maxLength: 1000 } }
    ProbeResults:
      type: array
      items:
        type: object
        required: [file, line, hits]
        properties:
          file: { type: string }
          line: { type: integer }
          code: { type: string, description: The text of that line in the code that the page runs }
          count: { type: integer, description: How often the line was reached }
          hits:
            type: array
            description: The values at each of the first hits, by their expressions
            items: { type: object }
          problem: { type: string, description: Why the line or one of its values could not be read }
          note: { type: string }
    Trace:
      type: object
      properties:
        warnings:
          type: array
          description: Likely mistakes that were seen at work, such as a React hook that kept an old value
          items:
            type: object
            required: [message]
            properties:
              message: { type: string }
              at: { type: string }
        ran:
          type: array
          description: The app's own functions that ran, as `name path:line ×calls`
          items: { type: string }
        writes:
          type: array
          items:
            type: object
            required: [in]
            properties:
              in:
                {
                  type: string,
                  description: 'A component, a store, a kind of storage, cookie, address or request',
                }
              path: { type: string }
              before: {}
              after: {}
              action: { type: string }
              note: { type: string }
              at: { type: string, description: The line of the app that wrote. Left out if a library did. }
              calledFrom: { type: string }
              via: { type: string, description: The timers and requests that led there }
              count: { type: integer }
        caught:
          type: array
          description: Errors that were thrown and did not reach the console
          items:
            type: object
            required: [message, at]
            properties:
              message: { type: string }
              at: { type: string }
              caughtAt: { type: string }
              count: { type: integer }
        libraryFunctions: { type: integer, description: How many functions of libraries ran }
        note: { type: string }
    Dialog:
      type: object
      required: [type, message]
      properties:
        type: { type: string }
        message: { type: string }
        defaultText: { type: string }
    PageError:
      type: object
      required: [message]
      properties:
        message: { type: string }
        file: { type: string }
        line: { type: integer }
        component: { type: string }
        count: { type: integer }
    Request:
      type: object
      required: [method, url]
      properties:
        requestId: { type: string }
        method: { type: string }
        url: { type: string }
        type: { type: string }
        status: { type: integer }
        failure: { type: string }
        pending: { type: boolean }
        mocked: { type: boolean }
        durationMs: { type: number }
        bytes: { type: number }
    BrowserEffects:
      type: array
      description: What the browser itself did, such as showing a validation message or copying to the clipboard.
      items: { type: string }
    Downloads:
      type: array
      items:
        type: object
        required: [name]
        properties:
          name: { type: string }
          path: { type: string, description: Where the file is kept. A failed download has none. }
          bytes: { type: integer }
          running: { type: boolean, description: The file is not complete. A later reply tells of its end. }
          failure: { type: string }
          earlier: { type: boolean, description: It began before this call. }
    Arrival:
      type: object
      required: [pageId, url, title]
      properties:
        pageId: { type: string }
        sessionId: { type: string }
        url: { type: string }
        title: { type: string }
        status: { type: integer, description: Only when it is an error }
        pending: { type: array, items: { type: string } }
        errors: { type: array, items: { $ref: '#/components/schemas/PageError' } }
        requests:
          { type: array, description: Those that failed, items: { $ref: '#/components/schemas/Request' } }
        dialog: { $ref: '#/components/schemas/Dialog' }
        browser: { $ref: '#/components/schemas/BrowserEffects' }
        downloads: { $ref: '#/components/schemas/Downloads' }
        closed: { type: string }
        probes: { $ref: '#/components/schemas/ProbeResults' }
        note: { type: string }
    Effects:
      type: object
      required: [settled]
      properties:
        settled: { type: boolean }
        target:
          type: object
          required: [role, name]
          properties:
            role: { type: string }
            name: { type: string }
            nth: { type: integer }
            secret: { type: boolean }
            select: { type: boolean, description: A native select }
            css: { type: string, description: For an element with no role }
            frames: { type: array, description: Selectors of the iframes around it, items: { type: string } }
        to: { type: object, description: Where a drag ended; like target }
        chosen:
          {
            type: array,
            description: The options that were clicked in an ARIA widget,
            items: { type: string },
          }
        dropped:
          {
            type: array,
            description: The options that were taken out of its selection,
            items: { type: string },
          }
        enteredBy:
          { enum: [keys, paste, arrows], description: How `fill` entered a value that it could not insert }
        pending: { type: array, items: { type: string } }
        dom:
          type: object
          properties:
            opened: { type: array, description: Dialogs and menus, items: { type: string } }
            closed: { type: array, items: { type: string } }
            added: { type: array, items: { type: string } }
            changed:
              type: array
              items:
                type: object
                required: [from, to]
                properties:
                  from: { type: string }
                  to: { type: string }
                  in: { type: string, description: The row or the words around it }
            moved: { type: array, items: { type: string } }
            rows:
              type: array
              description: Tables and lists in which many rows changed
              items:
                type: object
                required: [in, count, change, first]
                properties:
                  in: { type: string }
                  count: { type: integer, description: How many rows it has now }
                  change: { type: string }
                  from: { type: integer, description: 'The place of the first row shown, if not the top' }
                  first: { type: array, items: { type: string } }
                  last: { type: string }
            focus: { type: string, description: 'Where the focus went, if not to the target' }
            removed: { type: array, items: { type: string } }
            states: { type: array, items: { type: string } }
            more: { type: string }
        components: { type: array, items: {} }
        stores: { type: array, items: {} }
        libraryChanges:
          type: integer
          description: 'How many components and stores of libraries changed. `detail: "full"` lists them.'
        requests: { type: array, items: { $ref: '#/components/schemas/Request' } }
        errors: { type: array, items: { $ref: '#/components/schemas/PageError' } }
        dialog: { $ref: '#/components/schemas/Dialog' }
        navigated:
          type: object
          required: [url]
          properties:
            url: { type: string }
            title: { type: string }
            sessionId: { type: string }
        browser: { $ref: '#/components/schemas/BrowserEffects' }
        downloads: { $ref: '#/components/schemas/Downloads' }
        popups:
          type: array
          items:
            type: object
            required: [pageId, url]
            properties:
              pageId: { type: string }
              url: { type: string }
        probes: { $ref: '#/components/schemas/ProbeResults' }
        trace: { $ref: '#/components/schemas/Trace' }
        note: { type: string }
