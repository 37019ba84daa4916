# Run by make alerts-test. Each check lists all the alerts that fire.
rule_files: [alerts.yml]

tests:
  - name: a run without a total is not stalled while it settles hotels
    interval: 1m
    input_series:
      - series: 'hotelsync_database_up{job="hotelsync", schema="a", supplier="acme"}'
        values: 1x120
      - series: 'hotelsync_last_sync_status{job="hotelsync", schema="a", supplier="acme", status="running"}'
        values: 1x120
      - series: 'hotelsync_run_progress_ratio{job="hotelsync", schema="a", supplier="acme"}'
        values: 0x120
      - series: 'hotelsync_run_hotels{job="hotelsync", schema="a", supplier="acme", state="listed"}'
        values: 0x120
      - series: 'hotelsync_run_hotels{job="hotelsync", schema="a", supplier="acme", state="settled"}'
        values: 0+500x120
    promql_expr_test:
      - expr: &firing count by (alertname, schema) (ALERTS{alertstate="firing"})
        eval_time: 2h
        exp_samples: []

  - name: a long listing is not stalled
    interval: 1m
    input_series:
      - series: 'hotelsync_database_up{job="hotelsync", schema="a", supplier="acme"}'
        values: 1x120
      - series: 'hotelsync_last_sync_status{job="hotelsync", schema="a", supplier="acme", status="running"}'
        values: 1x120
      - series: 'hotelsync_run_progress_ratio{job="hotelsync", schema="a", supplier="acme"}'
        values: 0x120
      - series: 'hotelsync_run_hotels{job="hotelsync", schema="a", supplier="acme", state="listed"}'
        values: 0+500x120
      - series: 'hotelsync_run_hotels{job="hotelsync", schema="a", supplier="acme", state="settled"}'
        values: 0x120
    promql_expr_test:
      - expr: *firing
        eval_time: 2h
        exp_samples: []

  - name: a run that stands still is stalled, though another schema moves
    interval: 1m
    input_series:
      - series: 'hotelsync_database_up{job="hotelsync", schema="a", supplier="acme"}'
        values: 1x120
      - series: 'hotelsync_last_sync_status{job="hotelsync", schema="a", supplier="acme", status="running"}'
        values: 1x120
      - series: 'hotelsync_last_sync_status{job="hotelsync", schema="b", supplier="acme", status="running"}'
        values: 1x120
      - series: 'hotelsync_run_hotels{job="hotelsync", schema="a", supplier="acme", state="settled"}'
        values: 0+500x10 5000x110
      - series: 'hotelsync_run_hotels{job="hotelsync", schema="b", supplier="acme", state="settled"}'
        values: 0+500x120
    promql_expr_test:
      - expr: *firing
        eval_time: 40m
        exp_samples: []
      - expr: *firing
        eval_time: 1h
        exp_samples:
          - {labels: '{alertname="HotelsyncSyncStalled", schema="a"}', value: 1}

  - name: stale data
    interval: 1m
    input_series:
      - series: 'hotelsync_database_up{job="hotelsync", schema="a", supplier="acme"}'
        values: 1x1620
      - series: 'hotelsync_last_success_timestamp_seconds{job="hotelsync", schema="a", supplier="acme"}'
        values: 0x1620
      - series: 'hotelsync_last_success_timestamp_seconds{job="hotelsync", schema="b", supplier="acme"}'
        values: 80000x1620
    promql_expr_test:
      - expr: *firing
        eval_time: 25h
        exp_samples: []
      - expr: *firing
        eval_time: 27h
        exp_samples:
          - {labels: '{alertname="HotelsyncDataStale", schema="a"}', value: 1}

  - name: an unchecked hotel
    interval: 1m
    input_series:
      - series: 'hotelsync_database_up{job="hotelsync", schema="a", supplier="acme"}'
        values: 1x120
      - series: 'hotelsync_refresh_nights{job="hotelsync", schema="a", supplier="acme"}'
        values: 1x120
      - series: 'hotelsync_longest_unchecked_seconds{job="hotelsync", schema="a", supplier="acme"}'
        values: 260000x120
      - series: 'hotelsync_refresh_nights{job="hotelsync", schema="b", supplier="acme"}'
        values: 7x120
      - series: 'hotelsync_longest_unchecked_seconds{job="hotelsync", schema="b", supplier="acme"}'
        values: 260000x120
    promql_expr_test:
      - expr: *firing
        eval_time: 30m
        exp_samples: []
      - expr: *firing
        eval_time: 2h
        exp_samples:
          - {labels: '{alertname="HotelsyncHotelsUnchecked", schema="a"}', value: 1}

  - name: a paused sync
    interval: 1m
    input_series:
      - series: 'hotelsync_database_up{job="hotelsync", schema="a", supplier="acme"}'
        values: 1x120
      - series: 'hotelsync_last_sync_status{job="hotelsync", schema="a", supplier="acme", status="paused"}'
        values: 0x10 1x110
      - series: 'hotelsync_run_hotels{job="hotelsync", schema="a", supplier="acme", state="settled"}'
        values: 0x120
    promql_expr_test:
      - expr: *firing
        eval_time: 10m
        exp_samples: []
      - expr: *firing
        eval_time: 2h
        exp_samples:
          - {labels: '{alertname="HotelsyncSyncStopped", schema="a"}', value: 1}

  - name: held hotels alert once, on two replicas
    interval: 1m
    input_series:
      - series: 'hotelsync_database_up{job="hotelsync", schema="a", supplier="acme"}'
        values: 1x120
      - series: 'hotelsync_held_hotels{job="hotelsync", schema="a", supplier="acme", instance="1"}'
        values: 40x120
      - series: 'hotelsync_held_hotels{job="hotelsync", schema="a", supplier="acme", instance="2"}'
        values: 40x120
      - series: 'hotelsync_last_warnings{job="hotelsync", schema="a", supplier="acme"}'
        values: 1x120
      - series: 'hotelsync_open_findings{job="hotelsync", schema="a", supplier="acme"}'
        values: 1x120
    promql_expr_test:
      - expr: *firing
        eval_time: 10m
        exp_samples:
          - {labels: '{alertname="HotelsyncHotelsHeld", schema="a"}', value: 1}

  - name: suspect content that was written
    interval: 1m
    input_series:
      - series: 'hotelsync_database_up{job="hotelsync", schema="a", supplier="acme"}'
        values: 1x120
      - series: 'hotelsync_held_hotels{job="hotelsync", schema="a", supplier="acme"}'
        values: 0x120
      - series: 'hotelsync_last_warnings{job="hotelsync", schema="a", supplier="acme"}'
        values: 1x120
      - series: 'hotelsync_open_findings{job="hotelsync", schema="a", supplier="acme"}'
        values: 0x120
    promql_expr_test:
      - expr: *firing
        eval_time: 10m
        exp_samples:
          - {labels: '{alertname="HotelsyncContentSuspect", schema="a"}', value: 1}

  - name: a failing supplier
    interval: 1m
    input_series:
      - series: 'hotelsync_database_up{job="hotelsync", schema="a", supplier="acme"}'
        values: 1x120
      - series: 'hotelsync_requests_total{job="hotelsync", schema="a", supplier="acme", outcome="ok"}'
        values: 0+100x120
      - series: 'hotelsync_requests_total{job="hotelsync", schema="a", supplier="acme", outcome="failed"}'
        values: 0+1x60 60+50x60
    promql_expr_test:
      - expr: *firing
        eval_time: 1h
        exp_samples: []
      - expr: *firing
        eval_time: 90m
        exp_samples:
          - {labels: '{alertname="HotelsyncSupplierFailing", schema="a"}', value: 1}

  - name: open and parked failures
    interval: 1m
    input_series:
      - series: 'hotelsync_database_up{job="hotelsync", schema="a", supplier="acme"}'
        values: 1x120
      - series: 'hotelsync_open_failures{job="hotelsync", schema="a", supplier="acme"}'
        values: 1001x120
      - series: 'hotelsync_parked_failures{job="hotelsync", schema="a", supplier="acme"}'
        values: 1x120
    promql_expr_test:
      - expr: *firing
        eval_time: 30m
        exp_samples:
          - {labels: '{alertname="HotelsyncFailuresParked", schema="a"}', value: 1}
      - expr: *firing
        eval_time: 90m
        exp_samples:
          - {labels: '{alertname="HotelsyncFailuresParked", schema="a"}', value: 1}
          - {labels: '{alertname="HotelsyncManyFailures", schema="a"}', value: 1}

  - name: a lost database, then a lost service
    interval: 1m
    input_series:
      - series: 'hotelsync_database_up{job="hotelsync", schema="a", supplier="acme"}'
        values: 1x10 0x20
    promql_expr_test:
      - expr: *firing
        eval_time: 10m
        exp_samples: []
      - expr: *firing
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="HotelsyncDatabaseDown", schema="a"}', value: 1}
      - expr: *firing
        eval_time: 1h
        exp_samples:
          - {labels: '{alertname="HotelsyncAbsent"}', value: 1}

  - name: each supplier is judged alone, and so are metrics without that label
    interval: 1m
    input_series:
      - series: 'hotelsync_database_up{job="hotelsync", schema="a", supplier="acme"}'
        values: 1x60
      - series: 'hotelsync_open_findings{job="hotelsync", schema="a", supplier="acme"}'
        values: 1x60
      - series: 'hotelsync_last_warnings{job="hotelsync", schema="a", supplier="acme"}'
        values: 1x60
      - series: 'hotelsync_state{job="hotelsync", schema="a", supplier="acme", condition="supplier_down"}'
        values: 0x60
      - series: 'hotelsync_last_warnings{job="hotelsync", schema="a", supplier="beds"}'
        values: 1x60
      - series: 'hotelsync_state{job="hotelsync", schema="a", supplier="beds", condition="supplier_down"}'
        values: 1x60
      - series: 'hotelsync_database_up{job="hotelsync", schema="c", supplier="cots"}'
        values: 1x10
      - series: 'hotelsync_last_warnings{job="hotelsync", schema="d"}'
        values: 1x60
    promql_expr_test:
      - expr: count by (alertname, supplier) (ALERTS{alertstate="firing"})
        eval_time: 1h
        exp_samples:
          - {labels: '{alertname="HotelsyncContentSuspect", supplier="beds"}', value: 1}
          - {labels: '{alertname="HotelsyncSupplierDown", supplier="beds"}', value: 1}
          - {labels: '{alertname="HotelsyncSupplierAbsent", supplier="cots"}', value: 1}
          - {labels: '{alertname="HotelsyncContentSuspect"}', value: 1}
