# promtool test rules deploy/alerts_test.yml
rule_files: [alerts.yml]
tests:
  - name: a healthy pipeline is quiet
    interval: 1m
    input_series:
      - {series: 'tenor_ready{job="t"}', values: 0 1x420}
      - {series: 'tenor_lag_records{job="t",stage="aggregate"}', values: 3x420}
      - {series: 'tenor_lag_seconds{job="t",stage="aggregate"}', values: 1x420}
      - {series: 'tenor_stalled_partitions{job="t",stage="aggregate"}', values: 0x420}
      - {series: 'tenor_offset_losses_total{job="t",stage="aggregate"}', values: 0x420}
      - {series: 'tenor_dead_letters_total{job="t",stage="aggregate"}', values: 0 2x420}
      - {series: 'tenor_source_last_story_timestamp_seconds{job="t",source="wire"}', values: 0+60x420}
      - {series: 'tenor_labels_total{job="t",sentiment="neutral"}', values: 0+70x420}
      - {series: 'tenor_labels_total{job="t",sentiment="negative"}', values: 0+30x420}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 7h, exp_samples: []}

  - name: each fault fires its alert
    interval: 1m
    input_series:
      - {series: 'tenor_ready{job="t"}', values: 0x420}
      - {series: 'tenor_lag_records{job="t",stage="relevance"}', values: 3x60 stale}
      - {series: 'tenor_lag_seconds{job="t",stage="aggregate"}', values: 0+60x420}
      - {series: 'tenor_stalled_partitions{job="t",stage="aggregate"}', values: 1x420}
      # A loss is usually found at start-up, before the first scrape.
      - {series: 'tenor_offset_losses_total{job="t",stage="aggregate"}', values: _x400 1x20}
      - {series: 'tenor_dead_letters_total{job="t",stage="aggregate"}', values: 0x400 1x20}
      - {series: 'tenor_source_last_story_timestamp_seconds{job="t",source="wire"}', values: 0x420}
      - {series: 'tenor_labels_total{job="t",sentiment="neutral"}', values: 0+99x420}
      - {series: 'tenor_labels_total{job="t",sentiment="negative"}', values: 0+1x420}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 7h
        exp_samples:
          - {labels: '{alertname="TenorNotReady"}', value: 1}
          - {labels: '{alertname="TenorStageGone"}', value: 1}
          - {labels: '{alertname="TenorBehind"}', value: 1}
          - {labels: '{alertname="TenorPartitionStalled"}', value: 1}
          - {labels: '{alertname="TenorOffsetsLost"}', value: 1}
          - {labels: '{alertname="TenorDeadLetters"}', value: 1}
          - {labels: '{alertname="TenorSourceSilent"}', value: 1}
          - {labels: '{alertname="TenorOneLabel"}', value: 1}
