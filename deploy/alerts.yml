# Example Prometheus rules for hotelsync serve. They assume a nightly sync. Each schema
# and supplier is judged alone. Replicas report the same figures about runs and
# failures, so max makes one alert of them.
groups:
  - name: hotelsync
    rules:
      - alert: HotelsyncDataStale
        expr: time() - max by (job, schema, supplier) (hotelsync_last_success_timestamp_seconds) > 26 * 3600
        for: 15m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.schema }} ({{ $labels.supplier }}): No full sync has gone through in 26 hours."

      # Two nights beyond HOTELSYNC_REFRESH_NIGHTS allow for one that is missed, and for a run's own length.
      - alert: HotelsyncHotelsUnchecked
        expr: max by (job, schema, supplier) (hotelsync_longest_unchecked_seconds) > (max by (job, schema, supplier) (hotelsync_refresh_nights) + 2) * 86400
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.schema }} ({{ $labels.supplier }}): A hotel has gone unchecked for {{ $value | humanizeDuration }}. The calls or hours are too few, or it keeps failing."

      - alert: HotelsyncSyncStopped
        expr: max by (job, schema, supplier, status) (hotelsync_last_sync_status{status=~"paused|failed"}) == 1
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.schema }} ({{ $labels.supplier }}): The last full sync has {{ $labels.status }}. The dashboard and hotelsync status say why."

      - alert: HotelsyncHotelsHeld
        expr: max by (job, schema, supplier) (hotelsync_held_hotels) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.schema }} ({{ $labels.supplier }}): {{ $value }} hotels keep their old rows, as what the supplier sent looks wrong. hotelsync held says why, and hotelsync accept writes it."

      # For HOTELSYNC_CHANGE_GUARD=warn, which writes what it doubts.
      - alert: HotelsyncContentSuspect
        expr: |
          max by (job, schema, supplier) (hotelsync_last_warnings) > 0
          unless max by (job, schema, supplier) (hotelsync_open_findings) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.schema }} ({{ $labels.supplier }}): The last sync warns of what the supplier sent. hotelsync status says what, and hotelsync undo takes it back."

      # By counts, since the share that is done may stand still where the source states no total.
      - alert: HotelsyncSyncStalled
        expr: |
          max by (job, schema, supplier) (hotelsync_last_sync_status{status="running"}) == 1
          and max by (job, schema, supplier) (changes(hotelsync_run_hotels[15m])) == 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.schema }} ({{ $labels.supplier }}): The full sync has listed or settled no hotel for half an hour or more."

      - alert: HotelsyncSupplierFailing
        expr: |
          sum by (job, schema, supplier) (rate(hotelsync_requests_total{outcome=~"failed|refused"}[5m]))
          / sum by (job, schema, supplier) (rate(hotelsync_requests_total[5m])) > 0.1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.schema }} ({{ $labels.supplier }}): {{ $value | humanizePercentage }} of the requests to the supplier fail."

      # Once an outage has used up the day's calls, no request fails any more.
      - alert: HotelsyncSupplierDown
        expr: max by (job, schema, supplier) (hotelsync_state{condition="supplier_down"}) == 1
        for: 20m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.schema }} ({{ $labels.supplier }}): The supplier is down, or an outage has used up its calls or hours."

      - alert: HotelsyncManyFailures
        expr: max by (job, schema, supplier) (hotelsync_open_failures) > 1000
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.schema }} ({{ $labels.supplier }}): {{ $value }} failures are open. hotelsync failures --by-cause says why."

      - alert: HotelsyncFailuresParked
        expr: max by (job, schema, supplier) (hotelsync_parked_failures) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.schema }} ({{ $labels.supplier }}): {{ $value }} failures have had all their automatic replays, and wait for a person."

      - alert: HotelsyncDatabaseDown
        expr: hotelsync_database_up == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.schema }} ({{ $labels.supplier }}): {{ $labels.instance }} cannot read its database."

      # It also fires, for a day, for a supplier that you have taken out on purpose.
      - alert: HotelsyncSupplierAbsent
        expr: |
          max by (job, schema, supplier) (max_over_time(hotelsync_database_up[1d]))
          unless max by (job, schema, supplier) (hotelsync_database_up)
          and on () hotelsync_database_up
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.schema }} ({{ $labels.supplier }}): Its metrics have stopped, though other suppliers' go on."

      # Without this one, the others fall silent when the service does.
      - alert: HotelsyncAbsent
        expr: absent(hotelsync_database_up)
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: No hotelsync serve is being scraped.
