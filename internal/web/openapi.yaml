openapi: 3.0.3
info:
  title: hotelsync
  version: "1"
  description: |
    The API of `hotelsync serve`. A token is needed if HOTELSYNC_ADMIN_TOKEN is set.

    A missing body counts as `{}`. Unknown fields, and unknown parameters of a list,
    are refused, since a misspelt filter would match everything. Replies may gain fields.

    With several suppliers, each has its API, and this file, under /suppliers/NAME/.
    /healthz, /readyz, /metrics, /api/suppliers and /api/catalogue/ are the process's, and stay at the root.
servers:
  - url: ..
security:
  - token: []

paths:
  /healthz:
    get:
      operationId: health
      summary: Whether the process answers
      security: []
      responses:
        "200": { $ref: "#/components/responses/Text" }

  /readyz:
    get:
      operationId: readiness
      summary: Whether the database answers too, for at least one supplier
      security: []
      responses:
        "200": { $ref: "#/components/responses/Text" }
        "503": { $ref: "#/components/responses/Text" }

  /metrics:
    get:
      operationId: metrics
      summary: Metrics in Prometheus's text format
      responses:
        "200": { $ref: "#/components/responses/Text" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }

  /api/openapi.yaml:
    get:
      operationId: describe
      summary: This file
      responses:
        "200":
          description: This file.
          content: { application/yaml: { schema: { type: object } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }

  /api/suppliers:
    get:
      operationId: listSuppliers
      summary: Every supplier's latest runs and state
      description: What `hotelsync status --json` prints for several suppliers. One that cannot be read within 4 seconds has an error.
      responses:
        "200":
          description: The suppliers.
          content: { application/json: { schema: { $ref: "#/components/schemas/Suppliers" } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }

  /api/status:
    get:
      operationId: status
      summary: How fresh the data is, and what is going on
      responses:
        "200":
          description: The state of the schema.
          content: { application/json: { schema: { $ref: "#/components/schemas/Status" } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/runs:
    get:
      operationId: listRuns
      summary: The latest runs, the newest first
      description: Without `kind`, older runs that are unfinished follow, beyond the limit.
      parameters:
        - { name: kind, in: query, description: Full syncs only., schema: { type: string, enum: [sync] } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 200, default: 20 } }
      responses:
        "200":
          description: The runs.
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Run" } } } }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/Unavailable" }
    post:
      operationId: startRun
      summary: Start a sync or a verification
      description: "`{}` starts a full sync. A paused run of the same request is resumed instead."
      requestBody:
        content: { application/json: { schema: { $ref: "#/components/schemas/StartRequest" } } }
      responses:
        "202":
          description: The run, which workers now take up.
          content: { application/json: { schema: { $ref: "#/components/schemas/Run" } } }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/runs/{id}:
    parameters: [{ $ref: "#/components/parameters/RunID" }]
    get:
      operationId: showRun
      summary: A run with its partitions and findings
      responses:
        "200":
          description: The run.
          content: { application/json: { schema: { $ref: "#/components/schemas/RunDetail" } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/runs/{id}/progress:
    parameters: [{ $ref: "#/components/parameters/RunID" }]
    get:
      operationId: followRun
      summary: A run's progress as server-sent events
      description: |
        The data of each event is a RunDetail. One comes at once, then about one a second.
        The stream ends after the first whose status is not `running`. If it ends
        earlier, connect again.
      responses:
        "200":
          description: The events.
          content: { text/event-stream: { schema: { type: string } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/runs/{id}/resume:
    parameters: [{ $ref: "#/components/parameters/RunID" }]
    post:
      operationId: resumeRun
      summary: Set a paused run going again, with fresh budgets
      description: >-
        With `allow_removals` or `allow_changes` it also takes a run that has ended with open findings.
        The answer is then a new `accept` run, of those of its findings that the permits cover.
      requestBody:
        content: { application/json: { schema: { $ref: "#/components/schemas/ResumeRequest" } } }
      responses:
        "202":
          description: The run.
          content: { application/json: { schema: { $ref: "#/components/schemas/Run" } } }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/runs/{id}/cancel:
    parameters: [{ $ref: "#/components/parameters/RunID" }]
    post:
      operationId: cancelRun
      summary: End an unfinished run; what it wrote stays
      responses:
        "200":
          description: The cancelled run.
          content: { application/json: { schema: { $ref: "#/components/schemas/Run" } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/runs/{id}/undo:
    parameters: [{ $ref: "#/components/parameters/RunID" }]
    post:
      operationId: undoRun
      summary: Put back what stood before the run first wrote, undoing later runs too
      description: The answer is 409 while a run is active, or if history does not reach back to the run.
      requestBody:
        content: { application/json: { schema: { $ref: "#/components/schemas/UndoRequest" } } }
      responses:
        "200":
          description: What a dry run counted.
          content: { application/json: { schema: { $ref: "#/components/schemas/Undoing" } } }
        "202":
          description: The undo, which is a run of its own.
          content: { application/json: { schema: { $ref: "#/components/schemas/Run" } } }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/held:
    get:
      operationId: listFindings
      summary: The open findings, the oldest first
      responses:
        "200":
          description: The findings.
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/HeldFinding" } } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/held/{id}:
    parameters: [{ name: id, in: path, required: true, description: The finding., schema: { type: integer, format: int64, minimum: 1 } }]
    get:
      operationId: listHeldHotels
      summary: The hotels that a finding holds, by id
      parameters:
        - { name: after, in: query, allowEmptyValue: true, description: "An earlier reply's `next`.", schema: { type: string } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 10000, default: 1000 } }
      responses:
        "200":
          description: A page of hotels.
          content: { application/json: { schema: { $ref: "#/components/schemas/HeldPage" } } }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/held/accept:
    post:
      operationId: acceptHeld
      summary: Write what findings hold, with no call
      description: "`{}` accepts all. The answer is 404 if a given finding is not open, and 409 while a run is active."
      requestBody:
        content: { application/json: { schema: { $ref: "#/components/schemas/AcceptRequest" } } }
      responses:
        "200":
          description: What a dry run counted.
          content: { application/json: { schema: { $ref: "#/components/schemas/Accepting" } } }
        "202":
          description: The accept, which is a run of its own.
          content: { application/json: { schema: { $ref: "#/components/schemas/Run" } } }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/hotels:
    get:
      operationId: findHotels
      summary: Stored hotels by name, city or id
      description: Each word must begin a word of the name or city. Case, accents and order do not matter. An exact id comes first, and then whole words.
      parameters:
        - { name: search, in: query, required: true, schema: { type: string, minLength: 1, maxLength: 200 } }
      responses:
        "200":
          description: Up to 50 hotels.
          content: { application/json: { schema: { $ref: "#/components/schemas/Matches" } } }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/hotels/{id}:
    parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
    get:
      operationId: showHotel
      summary: A hotel's rows, checks, open failures and changes
      responses:
        "200":
          description: The hotel.
          content: { application/json: { schema: { $ref: "#/components/schemas/Hotel" } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/changes:
    get:
      operationId: listChanges
      summary: The changes after a cursor, the oldest first
      description: A follower that passes each `next` as `after` gets every change once. It has caught up when `changes` is empty.
      parameters:
        - { name: after, in: query, allowEmptyValue: true, description: "An earlier reply's `next`. Without it, the feed begins as far back as it has no gaps.", schema: { type: string } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 10000, default: 1000 } }
      responses:
        "200":
          description: A page of changes.
          content: { application/json: { schema: { $ref: "#/components/schemas/ChangePage" } } }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "410": { $ref: "#/components/responses/Expired" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/failures:
    get:
      operationId: listFailures
      summary: Open failures, by hotel id; an id that equals the search comes first
      parameters:
        - $ref: "#/components/parameters/Stage"
        - $ref: "#/components/parameters/Table"
        - $ref: "#/components/parameters/Cause"
        - $ref: "#/components/parameters/Search"
        - $ref: "#/components/parameters/FailedInRun"
        - $ref: "#/components/parameters/Parked"
        - $ref: "#/components/parameters/AsOf"
        - { name: offset, in: query, schema: { type: integer, minimum: 0, default: 0 } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 50 } }
      responses:
        "200":
          description: A page of the matching failures.
          content: { application/json: { schema: { $ref: "#/components/schemas/FailurePage" } } }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/failures/causes:
    get:
      operationId: listCauses
      summary: Open failures, grouped by cause
      parameters:
        - $ref: "#/components/parameters/Stage"
        - $ref: "#/components/parameters/Table"
        - $ref: "#/components/parameters/Cause"
        - $ref: "#/components/parameters/Search"
        - $ref: "#/components/parameters/FailedInRun"
        - $ref: "#/components/parameters/Parked"
        - $ref: "#/components/parameters/AsOf"
      responses:
        "200":
          description: The causes of the matching failures.
          content: { application/json: { schema: { $ref: "#/components/schemas/Causes" } } }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/failures/replay:
    post:
      operationId: replayFailures
      summary: Sync the hotels that have a matching failure, parked or not
      description: "`{}` replays all. If none matches, the answer is 404."
      requestBody:
        content: { application/json: { schema: { $ref: "#/components/schemas/Filter" } } }
      responses:
        "202":
          description: The replay.
          content: { application/json: { schema: { $ref: "#/components/schemas/Run" } } }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/failures/dismiss:
    post:
      operationId: dismissFailures
      summary: Close the matching failures without syncing their hotels
      description: 'Give either a filter or `"all": true`.'
      requestBody:
        content: { application/json: { schema: { $ref: "#/components/schemas/DismissRequest" } } }
      responses:
        "200":
          description: How many were closed.
          content: { application/json: { schema: { $ref: "#/components/schemas/Dismissal" } } }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/catalogue/candidates:
    get:
      operationId: listCandidates
      summary: The pairs of hotels that a person should decide, the likeliest first
      parameters:
        - { name: offset, in: query, schema: { type: integer, minimum: 0, default: 0 } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 50 } }
      responses:
        "200":
          description: A page of pairs.
          content: { application/json: { schema: { $ref: "#/components/schemas/CandidatePage" } } }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotInCatalogue" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/CatalogueUnavailable" }

  /api/catalogue/decide:
    post:
      operationId: decide
      summary: Say that two hotels are the same, or different
      description: It replaces an earlier decision on the same two, and waits while a match writes. A repeat does no harm.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/DecisionRequest" } } }
      responses:
        "200":
          description: The decision is stored and applied.
          content: { application/json: { schema: { $ref: "#/components/schemas/CatalogueSummary" } } }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotInCatalogue" }
        "409": { $ref: "#/components/responses/Contradiction" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/CatalogueUnavailable" }

  /api/catalogue/take-back:
    post:
      operationId: takeBack
      summary: Forget the decision on two hotels
      description: It waits while a match writes.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/PairRequest" } } }
      responses:
        "200":
          description: The hotels are grouped as without it.
          content: { application/json: { schema: { $ref: "#/components/schemas/CatalogueSummary" } } }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotInCatalogue" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/CatalogueUnavailable" }

  /api/catalogue/property:
    get:
      operationId: showProperty
      summary: A hotel's property, with all the hotels in it and why each is there
      parameters:
        - { name: hotel, in: query, required: true, description: "SUPPLIER:ID", schema: { type: string } }
      responses:
        "200":
          description: The property.
          content: { application/json: { schema: { $ref: "#/components/schemas/Property" } } }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotInCatalogue" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/CatalogueUnavailable" }

  /api/catalogue/changes:
    get:
      operationId: listPropertyChanges
      summary: The changes to properties after a cursor, the oldest first
      description: It is followed as /api/changes is.
      parameters:
        - { name: after, in: query, allowEmptyValue: true, description: "An earlier reply's `next`. Without it, the feed begins with the oldest change that it has.", schema: { type: string } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 10000, default: 1000 } }
      responses:
        "200":
          description: A page of changes.
          content: { application/json: { schema: { $ref: "#/components/schemas/PropertyChangePage" } } }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotInCatalogue" }
        "410": { $ref: "#/components/responses/Expired" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/CatalogueUnavailable" }

components:
  securitySchemes:
    token: { type: http, scheme: bearer, description: The value of HOTELSYNC_ADMIN_TOKEN. }

  parameters:
    RunID: { name: id, in: path, required: true, schema: { type: integer, format: int64, minimum: 1 } }
    Stage: { name: stage, in: query, schema: { $ref: "#/components/schemas/Stage" } }
    Table: { name: table, in: query, description: One of the model's tables., schema: { type: string } }
    Cause: { name: cause, in: query, description: Must match whole., schema: { type: string } }
    Search: { name: search, in: query, description: "Looked for, in any letter case, in the id, cause and error.", schema: { type: string } }
    FailedInRun: { name: run_id, in: query, description: The run of the last failure., schema: { type: integer, format: int64, minimum: 1 } }
    Parked: { name: parked, in: query, description: "If true, only parked failures.", schema: { type: boolean } }
    AsOf: { name: as_of, in: query, description: "Only failures that were open then, and have not failed since.", schema: { type: string, format: date-time } }

  responses:
    Text:
      description: Plain text.
      content: { text/plain: { schema: { type: string } } }
    BadRequest:
      description: The request is malformed.
      content: { application/json: { schema: { $ref: "#/components/schemas/Problem" } } }
    Unauthorized:
      description: The token is missing or wrong.
      content: { application/json: { schema: { $ref: "#/components/schemas/Problem" } } }
    Forbidden:
      description: The request comes from another site or, where no token is set, is not addressed to loopback.
      content: { application/json: { schema: { $ref: "#/components/schemas/Problem" } } }
    NotFound:
      description: There is no such run, hotel or open finding, or no matching failure.
      content: { application/json: { schema: { $ref: "#/components/schemas/Problem" } } }
    Conflict:
      description: A run is active, the run's state forbids this, the calls or hours have run out, or the settings do not fit the schema.
      content: { application/json: { schema: { $ref: "#/components/schemas/Problem" } } }
    Expired:
      description: Changes after the cursor have been pruned.
      content: { application/json: { schema: { $ref: "#/components/schemas/Problem" } } }
    TooLarge:
      description: The body is larger than 1 MiB.
      content: { application/json: { schema: { $ref: "#/components/schemas/Problem" } } }
    Failed:
      description: Something unforeseen; the service's log says what.
      content: { application/json: { schema: { $ref: "#/components/schemas/Problem" } } }
    Unavailable:
      description: The database does not answer in time.
      content: { application/json: { schema: { $ref: "#/components/schemas/Problem" } } }
    NotInCatalogue:
      description: HOTELSYNC_CATALOGUE is not set, or the catalogue has no such hotel or decision.
      content: { application/json: { schema: { $ref: "#/components/schemas/Problem" } } }
    Contradiction:
      description: Other decisions say the opposite. Nothing was stored.
      content: { application/json: { schema: { $ref: "#/components/schemas/Problem" } } }
    CatalogueUnavailable:
      description: The catalogue cannot be opened, its database does not answer in time, or a match kept a decision waiting for 30 seconds.
      content: { application/json: { schema: { $ref: "#/components/schemas/Problem" } } }

  schemas:
    Problem:
      type: object
      required: [error]
      properties:
        error: { type: string, description: For people; its wording may change. }
        run_id: { type: integer, format: int64, description: The run that is in the way. }

    StartRequest:
      type: object
      description: At most one of hotel_ids, since, sample and found_by narrows the run. A narrowed sync has the kind `targeted`.
      properties:
        kind: { type: string, enum: [sync, verify], default: sync }
        hotel_ids: { type: array, minItems: 1, items: { type: string } }
        since: { type: string, format: date-time, description: Only hotels that changed since then. }
        sample: { type: integer, minimum: 0, description: Verify this many hotels; 0 is all. }
        all: { type: boolean, description: "Have a full sync fetch every hotel, whatever HOTELSYNC_REFRESH_NIGHTS is." }
        found_by: { type: integer, format: int64, description: "Verify all the hotels that this verify run found missing, different or extra. If it has none, the answer is 409." }
        repair: { type: boolean, description: Have verify mend what differs. }
        allow_removals: { type: boolean, description: "Do not hold hotels for the signs gone, emptied, shrunk and added." }
        allow_changes: { type: boolean, description: Do not hold hotels for any sign but gone and emptied. }

    ResumeRequest:
      type: object
      properties:
        allow_removals: { type: boolean, description: "Do not hold hotels for the signs gone, emptied, shrunk and added." }
        allow_changes: { type: boolean, description: Do not hold hotels for any sign but gone and emptied. }

    Filter:
      type: object
      description: A failure matches if it meets all that is given. The fields mean what the parameters of /api/failures do.
      properties:
        hotel_ids: { type: array, minItems: 1, items: { type: string } }
        stage: { $ref: "#/components/schemas/Stage" }
        table: { type: string }
        cause: { type: string }
        search: { type: string }
        run_id: { type: integer, format: int64 }
        parked: { type: boolean }
        as_of: { type: string, format: date-time }

    DismissRequest:
      allOf:
        - $ref: "#/components/schemas/Filter"
        - type: object
          properties:
            all: { type: boolean }

    Dismissal:
      type: object
      required: [dismissed, already_dismissed]
      properties:
        dismissed: { type: integer }
        already_dismissed: { type: integer, description: Those that another request dismissed after `as_of`. }

    Status:
      type: object
      required: [version, supplier, schema, state, now, next_sync_at, sync_due_at, last_success, last_sync, current_runs,
        calls_today, daily_calls, longest_unchecked_seconds, refresh_nights, history_bytes, findings, held_hotels]
      properties:
        version: { type: string }
        supplier: { type: string }
        schema: { type: string }
        now: { type: string, format: date-time }
        state: { $ref: "#/components/schemas/State" }
        next_sync_at: { type: string, format: date-time, nullable: true, description: The same as in `state`. }
        sync_due_at: { type: string, format: date-time, nullable: true, description: The first scheduled time after last_success ended; null without either. }
        calls_today: { type: integer, description: "Since midnight in HOTELSYNC_TIME_ZONE, over all runs." }
        daily_calls: { type: integer, description: Their limit; 0 is none. }
        longest_unchecked_seconds: { type: number, nullable: true, description: The age of the oldest check of a hotel; null if none is known. }
        refresh_nights: { type: integer }
        history_bytes: { type: integer, format: int64 }
        findings: { type: array, description: The open findings., items: { $ref: "#/components/schemas/HeldFinding" } }
        held_hotels: { type: integer, description: The hotels that they hold together. }
        last_success:
          description: The latest full sync that succeeded or was partial, and has not been undone. One that ran out of calls with no hotel in step does not count.
          nullable: true
          allOf: [{ $ref: "#/components/schemas/Run" }]
        last_sync:
          description: The latest full sync.
          nullable: true
          allOf: [{ $ref: "#/components/schemas/Run" }]
        current_runs:
          description: The newest run, and all that are running or paused.
          type: array
          items: { $ref: "#/components/schemas/Run" }

    State:
      type: object
      description: The state of the data.
      required: [condition, tone, title, text, synced_at, next_sync_at, open_failures, held_hotels]
      properties:
        condition:
          type: string
          enum: [supplier_down, held, never_synced, syncing, unattended, paused, failed, cancelled, undone, waiting, stale, warned, failures_open, unmended, deferred, in_step]
        tone: { type: string, enum: [good, idle, busy, warn, bad] }
        title: { type: string, description: "It may name a member of `times` in braces, as in `{due_at}`." }
        text: { type: string, description: "It may name times, as `title` does." }
        times: { type: object, additionalProperties: { type: string, format: date-time } }
        run_id: { type: integer, format: int64, description: The run that it is about. }
        warnings: { type: array, items: { type: string }, description: "On what is held, or on what the tables have now." }
        actions: { type: array, items: { type: string, enum: [sync, restart, resume, go_ahead, cancel, accept, replay, inspect] } }
        no_calls: { $ref: "#/components/schemas/Stop" }
        synced_at: { type: string, format: date-time, nullable: true, description: The end of the last full sync that went through and has not been undone. }
        next_sync_at: { type: string, format: date-time, nullable: true, description: "It allows for the calling hours and the day's calls. Null if this process has no schedule." }
        open_failures: { type: integer }
        held_hotels: { type: integer }

    Stop:
      type: object
      description: The limit that stopped a run's calls, or that keeps a full sync from calling now.
      required: [limit, reason, may_call_at]
      properties:
        limit: { type: string, enum: [daily_calls, hours] }
        reason: { type: string }
        may_call_at: { type: string, format: date-time }
        outage: { type: boolean, description: "The supplier was down, or had failed most of the run's calls." }

    Run:
      type: object
      required: [run_id, kind, status, outcome, message, phase, write_mode, started_at, stopped_at, seconds, working_seconds, attended, reason, listed, total, settled, percent,
        written, unchanged, failed, gone, removed, held, deferred, partly_written, dropped, dropped_columns, tables, columns, requests, rate_limit, requests_per_second, hotels_per_second,
        seconds_left, bottleneck, time_spent, partitions, workers]
      properties:
        run_id: { type: integer, format: int64 }
        kind: { type: string, enum: [sync, targeted, replay, verify, remove, undo, accept, after_write] }
        status:
          type: string
          enum: [running, paused, succeeded, partial, failed, cancelled]
          description: Partial means that it ended, with hotels failed, held or found out of step.
        outcome:
          type: string
          enum: [running, paused, succeeded, partial, failed, cancelled, undone, differences, deferred]
          description: "`status`, except for a run that was undone, a verification that found differences, and a success that deferred hotels."
        undone_by: { type: integer, format: int64, description: "The undo that took it back. Unless that was in part, it has no warnings but its open findings." }
        undone_in_part: { type: boolean, description: "That undo was for some hotels only, or did not do all its work." }
        deferral: { $ref: "#/components/schemas/Stop" }
        deferred_because: { type: string, description: "Why it deferred hotels, in words." }
        message: { type: string, description: "Why it paused, failed or was cancelled." }
        stopped_by: { type: string, enum: [change], description: "Present if a finding paused it, under HOTELSYNC_CHANGE_GUARD=pause." }
        phase: { type: string, enum: [listing, fetching, finishing, ""], description: Empty once it has ended. }
        write_mode: { type: string, enum: [table, atomic, swap] }
        started_at: { type: string, format: date-time }
        stopped_at: { type: string, format: date-time, nullable: true }
        seconds: { type: number }
        working_seconds: { type: number, description: "`seconds` without the time for which it was paused or had no worker." }
        attended: { type: boolean, description: "It is running, and has a worker or has only just been started or resumed." }
        reason: { type: string, description: "`message` without its advice for the command line." }
        resume_refusal: { type: string, description: "Why a paused run can no longer be resumed. Absent if it can, once no other run is running." }
        outage: { $ref: "#/components/schemas/Outage" }
        listed: { type: integer }
        total: { type: integer, description: "The listed hotels, and the known ones that the listing lacks." }
        settled: { type: integer, description: Hotels that the run is done with. }
        percent: { type: number }
        total_unknown: { type: boolean, description: "The source states no total, so `total` is only a count so far, and `percent` an estimate." }
        written: { type: integer }
        unchanged: { type: integer }
        failed: { type: integer }
        gone: { type: integer }
        removed: { type: integer, description: "Gone hotels that were stored, and are no longer." }
        held: { type: integer, description: Hotels that kept their old rows because of a finding. It stays when the finding ends. }
        waiting: { type: integer, description: "Hotels that wait for the verdict at the run's end, also those that are held already. Absent if there are none." }
        open_findings: { type: array, items: { type: integer, format: int64 }, description: "The findings for which it has held hotels, while they are open. They are the first of `warnings`." }
        deferred: { type: integer, description: "Hotels that were due, and were left because calls or hours ran out." }
        reasons: { $ref: "#/components/schemas/Reasons" }
        partly_written: { type: integer, description: Failed hotels that had some of their tables written. }
        dropped: { type: integer, format: int64, description: Values that became NULL and rows that were skipped. }
        dropped_columns:
          type: array
          description: What was dropped, by column and reason, the commonest first.
          items:
            type: object
            required: [column, reason, count, hotels, example, hotel_id, advice]
            properties:
              column: { type: string, example: hotels.stars }
              reason: { type: string }
              count: { type: integer, format: int64 }
              hotels: { type: integer }
              example: { type: string, description: The start of one such value. }
              hotel_id: { type: string, description: The hotel that had the example. }
              advice: { type: string, description: What to change in the profile. }
        tables:
          type: object
          description: Rows by table, for the tables that the run wrote.
          additionalProperties: { $ref: "#/components/schemas/TableTotals" }
        columns:
          type: object
          description: For `hotels.name` and so on, the stored hotels whose value changed, or would have in a verify run.
          additionalProperties: { $ref: "#/components/schemas/ColumnCount" }
        warnings: { type: array, items: { type: string }, description: Sentences on what looked wrong. Absent if there are none. }
        findings_text: { type: array, items: { type: string }, description: "`warnings` without their advice." }
        verify: { $ref: "#/components/schemas/Verification" }
        requests: { type: integer, format: int64 }
        rate_limit: { type: number, description: Requests a second; 0 is no ceiling. }
        requests_per_second: { type: number }
        hotels_per_second: { type: number }
        seconds_left: { type: number, nullable: true }
        bottleneck: { type: string, enum: [quota, supplier, database, ""], description: "Now, or over the whole of a run that has stopped." }
        time_spent: { $ref: "#/components/schemas/TimeSpent" }
        partitions: { $ref: "#/components/schemas/PartitionCounts" }
        workers: { type: array, items: { $ref: "#/components/schemas/Worker" } }

    RunDetail:
      allOf:
        - $ref: "#/components/schemas/Run"
        - type: object
          required: [partition_map]
          properties:
            partition_map: { type: array, items: { $ref: "#/components/schemas/Partition" } }
            changed_examples: { type: array, items: { type: string }, description: Up to 20 of the hotels that it changed or removed. Absent while it runs. }
            findings:
              type: array
              description: Examples of what a verify run found, at most 20 of each kind.
              items: { $ref: "#/components/schemas/Finding" }

    Outage:
      type: object
      description: Present while the supplier is down for a running run. `seconds_left` is then null.
      required: [since, gives_up_at]
      properties:
        since: { type: string, format: date-time }
        gives_up_at: { type: string, format: date-time, description: When the run pauses if the supplier stays down. }

    TableTotals:
      type: object
      required: [deleted, written]
      properties:
        deleted: { type: integer, format: int64 }
        written: { type: integer, format: int64 }

    Reasons:
      type: object
      description: The hotels fetched for each reason, once a sync of only the due hotels has ended. Other runs lack it.
      required: [reported, new, unlisted, failed, left_over, rotated, unreported]
      properties:
        reported: { type: integer }
        new: { type: integer }
        unlisted: { type: integer }
        failed: { type: integer }
        left_over: { type: integer, description: Not reached by an earlier night that took all hotels. }
        rotated: { type: integer }
        unreported: { type: integer, description: "Rotated hotels that had changed, though the supplier did not say so." }

    ColumnCount:
      type: object
      required: [changed, emptied]
      properties:
        changed: { type: integer }
        emptied: { type: integer, description: "Of those, the hotels left with no value." }

    Verification:
      type: object
      description: What a verify run found, before any repair. Other runs lack it.
      required: [repair, missing, extra, different, unreachable, not_found]
      properties:
        repair: { type: boolean }
        missing: { type: integer }
        extra: { type: integer }
        different: { type: integer }
        unreachable: { type: integer }
        not_found: { type: integer, description: On neither side. }

    TimeSpent:
      type: object
      description: Seconds for which each bottleneck held the run back, summed over workers.
      required: [quota, supplier, database]
      properties:
        quota: { type: number }
        supplier: { type: number }
        database: { type: number }

    PartitionCounts:
      type: object
      required: [pending, running, done, failed]
      properties:
        pending: { type: integer }
        running: { type: integer }
        done: { type: integer }
        failed: { type: integer }

    Worker:
      type: object
      required: [name, busy, rate_share, requests_per_second]
      properties:
        name: { type: string }
        busy: { type: boolean }
        rate_share: { type: number, description: Its part of rate_limit. }
        requests_per_second: { type: number }

    Partition:
      type: object
      required: [number, state, size, settled, failed, worker, error]
      properties:
        number: { type: integer }
        state: { type: string, enum: [pending, running, done, failed] }
        size: { type: integer }
        settled: { type: integer }
        failed: { type: integer }
        worker: { type: string, description: Empty unless it is running. }
        error: { type: string }

    Finding:
      type: object
      required: [hotel_id, kind]
      properties:
        hotel_id: { type: string }
        kind: { type: string, enum: [missing, extra, different, unreachable, not_found] }
        tables: { type: array, items: { type: string } }
        differences: { type: array, items: { $ref: "#/components/schemas/Difference" } }
        error: { type: string }

    Difference:
      type: object
      required: [table, column, stored, supplied]
      properties:
        table: { type: string }
        key: { type: string, description: "The row's position, room id or code, where a hotel has many rows." }
        column: { type: string, description: 'Empty if the whole row is on one side only, whose value is then "row".' }
        stored: { type: string, nullable: true }
        supplied: { type: string, nullable: true }

    Suppliers:
      type: object
      required: [suppliers, states]
      properties:
        suppliers:
          type: object
          description: By name, the latest runs or why they cannot be read.
          additionalProperties:
            oneOf:
              - { type: array, items: { $ref: "#/components/schemas/Run" } }
              - $ref: "#/components/schemas/Problem"
        states:
          type: object
          description: By name, for those that could be read.
          additionalProperties: { $ref: "#/components/schemas/State" }

    HeldFinding:
      type: object
      description: One sign in too many hotels, which keep their old rows.
      required: [finding, sign, column, hotels, examples, opened_at, runs, text]
      properties:
        finding: { type: integer, format: int64 }
        sign: { type: string, enum: [gone, added, emptied, shrunk, lost, same, rewritten, moved] }
        column: { type: string, description: "A column with its table, a table, or empty for whole hotels." }
        language: { type: string, description: Present for a translation. }
        hotels: { type: integer }
        examples: { type: array, items: { $ref: "#/components/schemas/HeldHotel" } }
        opened_at: { type: string, format: date-time }
        runs: { type: array, items: { type: integer, format: int64 }, description: The runs that have held hotels for it. }
        text: { type: string, description: For people; its wording may change. }

    HeldHotel:
      type: object
      description: "`old` and `new` are the beginnings of values, or counts of rows."
      required: [hotel_id, old, new]
      properties:
        hotel_id: { type: string }
        old: { type: string }
        new: { type: string }

    HeldPage:
      type: object
      required: [hotels]
      properties:
        hotels: { type: array, items: { $ref: "#/components/schemas/HeldHotel" } }
        next: { type: string, description: Absent on the last page. }

    AcceptRequest:
      type: object
      properties:
        findings: { type: array, minItems: 1, items: { type: integer, format: int64 }, description: Only these findings. }
        hotel_ids: { type: array, minItems: 1, items: { type: string }, description: Only these hotels. }
        dry_run: { type: boolean, description: "Count, and change nothing." }

    Accepting:
      type: object
      required: [writes, removes, stay_held]
      properties:
        writes: { type: integer, description: The hotels that would be written. }
        removes: { type: integer, description: "Those that are held as gone, and would be removed." }
        stay_held: { type: integer, description: Those that another finding holds too. }

    UndoRequest:
      type: object
      properties:
        hotel_ids: { type: array, minItems: 1, items: { type: string }, description: Only these hotels. }
        dry_run: { type: boolean, description: "Count, and change nothing." }

    Undoing:
      type: object
      required: [hotels, restores, removes, runs]
      properties:
        hotels: { type: integer, description: The hotels that would be touched. }
        restores: { type: integer, description: Those of them that would get their old rows back. }
        removes: { type: integer, description: "Those that were added since, and would be removed." }
        runs: { type: array, items: { type: integer, format: int64 }, description: The runs that would have changes undone. }

    Matches:
      type: object
      required: [hotels, more]
      properties:
        hotels:
          type: array
          items:
            type: object
            required: [hotel_id, name, city]
            properties:
              hotel_id: { type: string }
              name: { type: string }
              city: { type: string }
        more: { type: boolean, description: Further hotels match. }

    Hotel:
      type: object
      required: [hotel_id, name, city, stored, gone, added, checked_at, changed_at, tables, failures, changes, pruned_through]
      properties:
        hotel_id: { type: string }
        name: { type: string, description: Empty if it has none. }
        city: { type: string, description: Empty if it has none. }
        gone: { type: boolean, description: "It is not stored because it was removed, or the supplier no longer has it." }
        added:
          type: object
          nullable: true
          description: "The run that added it, unless that has been pruned."
          required: [run_id, at]
          properties:
            run_id: { type: integer, format: int64 }
            at: { type: string, format: date-time }
            undo: { type: boolean, description: The run was an undo. }
        pruned_through: { type: string, format: date-time, nullable: true, description: Any of its changes up to this time have been pruned from history. }
        stored: { type: boolean, description: "False if it was removed, or never written." }
        checked_at: { type: string, format: date-time, nullable: true }
        changed_at: { type: string, format: date-time, nullable: true }
        tables:
          type: object
          description: Its rows by table, each an object of its columns.
          additionalProperties: { type: array, items: { type: object, additionalProperties: { nullable: true } } }
        failures: { type: array, items: { $ref: "#/components/schemas/Failure" } }
        held_by: { type: array, description: The findings that keep its new rows from being written., items: { type: integer, format: int64 } }
        changes: { type: array, description: "Those that history has, the newest first.", items: { $ref: "#/components/schemas/Edit" } }

    Edit:
      type: object
      required: [run_id, changed_at, table, row, column, old, new]
      properties:
        run_id: { type: integer, format: int64 }
        changed_at: { type: string, format: date-time }
        table: { type: string }
        undo: { type: boolean, description: The run was an undo. }
        key: { type: string, description: As in Difference. }
        row: { type: string, enum: [added, changed, removed], description: What became of the value's row. }
        column: { type: string }
        old: { type: string, nullable: true }
        new: { type: string, nullable: true }

    ChangePage:
      type: object
      required: [changes, next]
      properties:
        changes: { type: array, items: { $ref: "#/components/schemas/Change" } }
        next: { type: string, description: "The cursor to go on from, also where there are no changes." }

    Change:
      type: object
      required: [hotel_id, run_id, tables, change]
      properties:
        hotel_id: { type: string }
        run_id: { type: integer, format: int64 }
        tables: { type: array, items: { type: string }, description: "A hotel comes again if the run writes more of its tables later. It is `added` only the first time." }
        change: { type: string, enum: [added, changed, removed] }

    Stage: { type: string, enum: [fetch, write, partition, after_write] }

    FailurePage:
      type: object
      required: [total, entries, as_of]
      properties:
        as_of: { type: string, format: date-time, description: "The time of this reading. In a filter, it selects no failure that came later." }
        total: { type: integer, description: All that match. }
        entries: { type: array, items: { $ref: "#/components/schemas/Failure" } }

    Failure:
      type: object
      required: [hotel_id, stage, table, cause, error, attempts, run_id, first_failed_at, last_failed_at, replays, parked]
      properties:
        hotel_id: { type: string }
        stage: { $ref: "#/components/schemas/Stage" }
        table: { type: string, description: Empty unless the stage is write. }
        cause: { type: string, description: Shared by all hotels that failed in the same way. }
        error: { type: string }
        attempts: { type: integer, description: Summed over runs. }
        run_id: { type: integer, format: int64, description: The run of the last failure. }
        first_failed_at: { type: string, format: date-time }
        last_failed_at: { type: string, format: date-time }
        replays: { type: integer, description: Automatic replays so far. }
        parked: { type: boolean, description: It gets no more automatic replays. }

    Causes:
      type: object
      required: [total, parked, causes, as_of]
      properties:
        as_of: { type: string, format: date-time, description: As in FailurePage. }
        total: { type: integer, description: All failures that match. }
        parked: { type: integer }
        causes: { type: array, maxItems: 100, description: The commonest first., items: { $ref: "#/components/schemas/Cause" } }

    Cause:
      type: object
      required: [cause, stage, entries, parked, example_hotel_id, last_failed_at]
      properties:
        cause: { type: string }
        stage: { $ref: "#/components/schemas/Stage" }
        entries: { type: integer }
        parked: { type: integer }
        example_hotel_id: { type: string }
        last_failed_at: { type: string, format: date-time }

    PairRequest:
      type: object
      required: [hotel, other]
      properties:
        hotel: { type: string, description: "SUPPLIER:ID" }
        other: { type: string, description: "SUPPLIER:ID" }

    DecisionRequest:
      allOf:
        - $ref: "#/components/schemas/PairRequest"
        - type: object
          required: [same]
          properties:
            same: { type: boolean }

    CatalogueSummary:
      type: object
      description: How the catalogue stands, and how many changes of each kind the request put into the feed.
      required: [hotels, properties, linked, candidates, added, changed, merged, split, removed]
      properties:
        hotels: { type: integer }
        properties: { type: integer, description: The active ones. }
        linked: { type: integer, description: Hotels that share their property. }
        candidates: { type: integer }
        added: { type: integer }
        changed: { type: integer }
        merged: { type: integer }
        split: { type: integer }
        removed: { type: integer }
        waiting: { type: integer, description: Imported decisions that name a hotel which is not stored. }
        unread: { type: object, additionalProperties: { type: string }, description: "Why a supplier could not be read. Only a match sets it." }

    HotelRef:
      type: object
      required: [supplier, hotel_id]
      properties:
        supplier: { type: string }
        hotel_id: { type: string }

    RoleValues:
      type: object
      description: A missing text is empty, and a missing number is null.
      required: [name, address, city, postal_code, country, latitude, longitude, stars, phone, giata_id]
      properties:
        name: { type: string }
        address: { type: string }
        city: { type: string }
        postal_code: { type: string }
        country: { type: string }
        latitude: { type: number, nullable: true }
        longitude: { type: number, nullable: true }
        stars: { type: number, nullable: true }
        phone: { type: string }
        giata_id: { type: string }

    CatalogueHotel:
      description: A supplier's hotel, as it was last matched.
      allOf:
        - $ref: "#/components/schemas/HotelRef"
        - $ref: "#/components/schemas/RoleValues"
        - type: object
          required: [property_id, photo]
          properties:
            property_id: { type: integer, format: int64 }
            photo: { type: string, description: "The supplier's http(s) URL of an image, or empty." }

    Candidate:
      type: object
      required: [hotel, other, score, meters, reasons]
      properties:
        hotel: { $ref: "#/components/schemas/CatalogueHotel" }
        other: { $ref: "#/components/schemas/CatalogueHotel" }
        score: { type: number }
        meters: { type: number, nullable: true, description: "The distance, if both have a position." }
        reasons: { type: array, items: { type: string } }

    CandidatePage:
      type: object
      required: [candidates, total]
      properties:
        candidates: { type: array, items: { $ref: "#/components/schemas/Candidate" } }
        total: { type: integer, description: All the pairs that wait. }

    Member:
      allOf:
        - $ref: "#/components/schemas/CatalogueHotel"
        - type: object
          required: [linked_by, linked_to, score, meters, reasons]
          properties:
            linked_by: { type: string, enum: [alone, person, giata, match, kept], description: "`kept` is a link that would not be made today, but has no clear evidence against it." }
            linked_to: { nullable: true, allOf: [{ $ref: "#/components/schemas/HotelRef" }], description: "The hotel that score, meters and reasons compare it with." }
            score: { type: number, nullable: true }
            meters: { type: number, nullable: true }
            reasons: { type: array, items: { type: string } }

    Decision:
      type: object
      required: [hotel, other, same]
      properties:
        hotel: { $ref: "#/components/schemas/HotelRef" }
        other: { $ref: "#/components/schemas/HotelRef" }
        same: { type: boolean }

    Property:
      allOf:
        - $ref: "#/components/schemas/RoleValues"
        - type: object
          required: [property_id, hotels, decisions]
          properties:
            property_id: { type: integer, format: int64 }
            hotels: { type: array, description: The best supplier's first., items: { $ref: "#/components/schemas/Member" } }
            decisions: { type: array, description: "All those on its hotels, the newest first.", items: { $ref: "#/components/schemas/Decision" } }

    PropertyChange:
      type: object
      required: [property_id, change]
      properties:
        property_id: { type: integer, format: int64 }
        change: { type: string, enum: [added, changed, merged, split, removed] }
        merged_into: { type: integer, format: int64, description: The property that a merged one has joined. }
        split_into: { type: array, items: { type: integer, format: int64 }, description: The properties that some hotels of a split one have gone to. }

    PropertyChangePage:
      type: object
      required: [changes, next]
      properties:
        changes: { type: array, items: { $ref: "#/components/schemas/PropertyChange" } }
        next: { type: string }
